#include "guidart/run/illustration.h"

#include "guidart/run/marking.h"
#include "guidart/run/replayer.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr std::size_t most_illustrated = 20;

/// The last step that left the application running, on the way to a finding.
struct Moment {
  const Finding* finding = nullptr;
  /// It ends with that step.
  RecordedTest recorded;
  Key observed = 0;
};

std::vector<Moment> moments_of(Baseline& baseline, History& history,
                               const std::vector<Finding>& findings) {
  std::vector<Moment> moments;
  if (findings.empty()) {
    return moments;
  }
  const auto observations = history.observations();
  const std::vector<RecordedTest> tests = baseline.tests();
  for (const Finding& finding : findings) {
    const auto recorded = std::ranges::find(tests, finding.test,
                                            [](const RecordedTest& any) { return any.test.id(); });
    const auto observed = observations.find(finding.test);
    if (moments.size() == most_illustrated || recorded == tests.end() ||
        observed == observations.end()) {
      continue;
    }
    const Trace& trace = observed->second.trace;
    std::size_t steps = 0;
    while (steps < std::min(trace.size(), recorded->trace.size()) &&
           trace[steps].ending == Ending::running &&
           events_of(trace, steps).size() <= finding.events.size()) {
      ++steps;
    }
    if (steps > 0) {
      moments.push_back({&finding, *recorded, trace[steps - 1].state});
      moments.back().recorded.trace.resize(steps);
    }
  }
  return moments;
}

/// The widgets that differ, or the one of the step that failed.
std::vector<Key> widgets_of(const Finding& finding, const GuiModel& model) {
  std::vector<Key> keys;
  std::ranges::transform(finding.differences, std::back_inserter(keys), &Difference::key);
  if (keys.empty() && !finding.events.empty()) {
    const auto event = std::ranges::find(model.events(), finding.events.back(), &Event::name);
    keys.push_back(event != model.events().end() ? event->widget : 0);
  }
  return keys;
}

/// One in which the widget `key` shows as it does in `expected`.
std::optional<Screenshot> screenshot_like(Baseline& baseline, const State& expected, Key key) {
  const Placed* wanted = expected.find(key);
  for (const Key hash :
       wanted != nullptr ? baseline.states().states_with_screenshots() : std::set<Key>{}) {
    const std::shared_ptr<const State> state = baseline.states().find(hash);
    const Placed* own = state != nullptr ? state->find(key) : nullptr;
    if (own != nullptr && own->widget->hash == wanted->widget->hash &&
        state->active_window() == expected.active_window()) {
      return baseline.states().screenshot(hash);
    }
  }
  return std::nullopt;
}

/// A widget in a closed menu has no place, so its entry stands for it.
Picture marked_in(const Screenshot& screenshot, const State& state, const std::vector<Key>& keys) {
  std::vector<Area> areas;
  for (const Key key : keys) {
    const Placed* placed = state.find(key);
    while (placed != nullptr && !screenshot.areas.contains(placed->key)) {
      placed = state.find(placed->parent);
    }
    if (placed != nullptr && (placed->key == key || placed->parent != 0)) {
      areas.push_back(screenshot.areas.at(placed->key));
    }
  }
  return marked_and_trimmed(screenshot.picture, areas);
}

} // namespace

Screenshot take_screenshot(Driver& driver, const Scene& scene) {
  // A secret is kept out of every text by its name in braces.
  const auto shows_secret = [](const Scene::Item& item) {
    return std::ranges::any_of(item.widget().properties, [](const auto& property) {
      return property.second.find("${") != std::string::npos;
    });
  };
  if (driver.reuses() && std::ranges::any_of(scene.items(), shows_secret)) {
    return {};
  }
  Screenshot screenshot{driver.picture()};
  // A page that a dialog has stopped cannot be photographed.
  if (shows_nothing(screenshot.picture)) {
    return {};
  }
  const std::map<Handle, Area> areas = driver.areas();
  for (const Scene::Item& item : scene.items()) {
    if (const auto area = areas.find(item.node.handle);
        area != areas.end() && area->second.width > 0) {
      screenshot.areas[item.key] = area->second;
    }
  }
  return screenshot;
}

void photograph_findings(Baseline& baseline, History& history, const Subject& subject,
                         const std::vector<Finding>& findings) {
  std::vector<Moment> moments = moments_of(baseline, history, findings);
  std::erase_if(moments, [taken = std::set<Key>{}](const Moment& moment) mutable {
    return !taken.insert(moment.observed).second;
  });
  subject.pool.for_each(moments.size(), [&](Worker& worker, std::size_t i) {
    const RecordedTest& recorded = moments[i].recorded;
    replay_test(worker.fresh(), baseline, history.latest->layout, recorded, 1,
                [&](const Replay& replay, const Scene& scene) {
                  if (replay.states.size() == recorded.trace.size()) {
                    history.states().put_screenshot(moments[i].observed,
                                                    take_screenshot(worker.fresh(), scene));
                  }
                });
    return true;
  });
}

std::map<std::string, Illustration> illustrate(Baseline& baseline, History& history,
                                               const std::vector<Finding>& findings) {
  std::map<std::string, Illustration> illustrations;
  for (const Moment& moment : moments_of(baseline, history, findings)) {
    const Step& step = moment.recorded.trace.back();
    if (step.ending != Ending::running) {
      continue;
    }
    Illustration& illustration = illustrations[moment.finding->id];
    const std::vector<Key> keys = widgets_of(*moment.finding, baseline.model);
    const std::shared_ptr<const State> expected = baseline.state(step.state);
    const std::shared_ptr<const State> actual = history.find_state(moment.observed);
    if (const std::optional<Screenshot> seen = history.states().screenshot(moment.observed)) {
      illustration.actual = marked_in(*seen, actual != nullptr ? *actual : *expected, keys);
    }
    if (moment.finding->kind == Verdict::changed && !keys.empty()) {
      std::optional<Screenshot> good = baseline.states().screenshot(step.state);
      illustration.is_from_other_steps = !good;
      good = good ? good : screenshot_like(baseline, *expected, keys.front());
      illustration.expected = good ? marked_in(*good, *expected, keys) : Picture{};
    }
  }
  return illustrations;
}

} // namespace guidart
