#include "guidart/run/platform.h"

#include "guidart/rip/navigator.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr const char* needs_display = "the application needs a display";
// Chance may make one launch differ, and the wrong choice would slow every run of the baseline.
constexpr int platform_trials = 2;
constexpr std::size_t most_idle_events = 200;

/// The events that are possible at the start. None if it does not start.
std::set<Key> first_events(const Subject& subject) {
  std::set<Key> events;
  subject.pool.with_driver([&](Driver& driver) {
    events.clear();
    if (Session session(driver); session.start(1).running()) {
      for (const Offer& offer : list_offers(session.scene(), subject.events, {})) {
        events.insert(offer.obstacle.empty() ? offer.event.id : 0);
      }
    }
  });
  return events;
}

BaselineInfo pin_display(const Subject& subject, const BuildFacts& on_display,
                         const std::string& reason) {
  BaselineInfo info{.build = on_display, .unbranched = {{0, reason}}};
  pin_platform(subject, info);
  return info;
}

/// How each sequence ends on one platform, and whether its last event changes anything.
std::vector<std::pair<Ending, bool>> effects_of(const Subject& subject, const GuiModel& model,
                                                const std::vector<std::vector<Key>>& sequences,
                                                bool offscreen) {
  std::vector<std::pair<Ending, bool>> effects(sequences.size());
  subject.pool.pin(offscreen, {{0, needs_display}});
  subject.pool.for_each(sequences.size(), [&](Worker& worker, std::size_t i) {
    const Journey journey = travel(worker.fresh(), model, sequences[i]);
    effects[i] = {journey.reaction.ending, !journey.changed_nothing()};
    return true;
  });
  return effects;
}

} // namespace

BaselineInfo choose_platform(const Subject& subject, const BuildFacts& on_display) {
  if (on_display.branches_on_display || on_display.web) {
    subject.pool.pin(false, {});
    return {.build = on_display};
  }
  Reaction reaction;
  subject.pool.pin(true, {});
  BaselineInfo info{.build = examine(subject, reaction)};
  for (int trial = 0; info.build.offscreen && trial < platform_trials; ++trial) {
    subject.pool.pin(false, {});
    const std::set<Key> expected = first_events(subject);
    subject.pool.pin(true, {});
    if (first_events(subject) == expected) {
      return info;
    }
  }
  return pin_display(subject, on_display, needs_display);
}

bool confirm_platform(const Subject& subject, const GuiModel& model,
                      const std::vector<Key>& idle_events, const BuildFacts& on_display,
                      BaselineInfo& info) {
  if (!info.build.offscreen) {
    return true;
  }
  std::vector<std::vector<Key>> doubtful;
  std::vector<std::pair<Ending, bool>> offscreen;
  for (const KnownProblem& problem : model.problems) {
    doubtful.push_back(problem.events);
    offscreen.emplace_back(problem.reaction.ending, true);
  }
  for (std::size_t i = 0; i < idle_events.size(); i += 1 + idle_events.size() / most_idle_events) {
    doubtful.push_back({idle_events[i]});
    offscreen.emplace_back(Ending::running, false);
  }
  for (int trial = 0; trial < platform_trials && !doubtful.empty(); ++trial) {
    if (trial > 0) {
      offscreen = effects_of(subject, model, doubtful, true);
    }
    const auto on_x = effects_of(subject, model, doubtful, false);
    std::vector<std::vector<Key>> differing;
    for (std::size_t i = 0; i < doubtful.size(); ++i) {
      if (on_x[i] != offscreen[i]) {
        differing.push_back(doubtful[i]);
      }
    }
    doubtful = std::move(differing);
  }
  if (doubtful.empty()) {
    pin_platform(subject, info);
    return true;
  }
  const std::vector<std::string> names = model.names_of(doubtful.front());
  info = pin_display(subject, on_display,
                     names.empty() ? needs_display : "\"" + names.back() + "\" needs a display");
  return false;
}

void pin_platform(const Subject& subject, const BaselineInfo& info) {
  Obstacles obstacles = info.unbranched;
  if (!info.build.offscreen && !info.build.branches_on_display && !info.build.web) {
    obstacles.emplace(
        0, "the baseline is from a guidart that did not branch; `record` makes a new one");
  }
  subject.pool.pin(info.build.offscreen, std::move(obstacles));
}

Reaction start_on_display(const Subject& subject, const BaselineInfo& info) {
  Reaction reaction;
  if (info.build.offscreen) {
    subject.pool.pin(false, {});
    subject.pool.with_driver([&](Driver& driver) {
      reaction = driver.start(1, {});
      if (reaction.ending == Ending::hung) {
        reaction = driver.start(confirming_patience, {});
      }
    });
    pin_platform(subject, info);
  }
  return reaction;
}

} // namespace guidart
