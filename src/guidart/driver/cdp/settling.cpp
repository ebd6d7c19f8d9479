#include "guidart/driver/cdp/settling.h"

#include <algorithm>
#include <fmt/format.h>

namespace guidart {
namespace {

using Clock = DevTools::Clock;

/// Each with the context that has it, or 0.
std::vector<std::pair<Tab*, int>> clocks_of(Context& context) {
  std::vector<std::pair<Tab*, int>> clocks;
  for (Tab& tab : context.tabs) {
    if (!tab.closed && !tab.restless) {
      clocks.emplace_back(&tab, 0);
      for (const int frame : tab.clocks) {
        clocks.emplace_back(&tab, frame);
      }
    }
  }
  return clocks;
}

bool is_stopped(const Context& context) {
  return std::ranges::any_of(context.tabs, &Tab::is_stopped);
}

/// False if it is still waiting at `give_up`.
bool await_traffic(Context& context, Clock::time_point give_up) {
  while (!is_stopped(context)) {
    const Clock::time_point until =
        context.traffic.is_waiting()
            ? give_up
            : std::min(give_up, std::max(context.traffic.quiet_from(), context.expecting_until()));
    if (Clock::now() >= until) {
      return Clock::now() < give_up;
    }
    context.listen_until(until);
  }
  return true;
}

} // namespace

void Settler::settle(Context& context, std::chrono::milliseconds horizon,
                     std::chrono::milliseconds patience, bool holds_date) {
  ++step_;
  Clock::time_point give_up = Clock::now() + patience;
  bool has_given_up = false;
  // A clock may move only when nothing is on its way to it from a worker or another frame.
  for (bool is_quiet = false; !is_stopped(context);) {
    if (!await_traffic(context, give_up)) {
      context.traffic.stop_waiting();
      if (std::exchange(has_given_up, true)) {
        break;
      }
      give_up = Clock::now() + patience / 2;
    }
    const std::size_t activity = context.traffic.activity();
    const std::size_t clocks = clocks_of(context).size();
    const bool may_advance = is_quiet || clocks == 1;
    is_quiet = !give_turns(context, horizon, may_advance, give_up) &&
               context.traffic.activity() == activity && clocks_of(context).size() == clocks &&
               context.expecting_until() < Clock::now();
    if (is_quiet && may_advance) {
      break;
    }
  }
  for (const auto& [tab, frame] : clocks_of(context)) {
    Context::Json parameters{
        {"expression", fmt::format("globalThis[Symbol.for('guidart')].finishStep({}, {})",
                                   horizon.count(), holds_date)}};
    if (frame != 0) {
      parameters["contextId"] = frame;
    }
    if (!is_stopped(context)) {
      context.post(*tab, "Runtime.evaluate", std::move(parameters));
    }
  }
  context.collect_downloads();
}

bool Settler::give_turns(Context& context, std::chrono::milliseconds horizon, bool may_advance,
                         Clock::time_point give_up) const {
  // The browser's own pages, such as that for an error, run no script of guidart's.
  const std::string turn =
      fmt::format("globalThis[Symbol.for('guidart')]?.turn({}, {}, {}) ?? false", step_,
                  horizon.count(), may_advance);
  bool happened = false;
  for (const auto& [tab, frame] : clocks_of(context)) {
    if (tab->is_page) {
      happened |= context.evaluate(*tab, turn, frame) != false;
      continue;
    }
    // A worker that computes without end is no hang of the page.
    const std::optional<Context::Json> answer = context.browser.devtools().ask(
        tab->session, "Runtime.evaluate", {{"expression", turn}, {"awaitPromise", true}}, give_up,
        [worker = tab] { return worker->closed; });
    tab->restless = !answer;
    happened |= answer && answer->value("/result/result/value"_json_pointer, false);
  }
  return happened;
}

} // namespace guidart
