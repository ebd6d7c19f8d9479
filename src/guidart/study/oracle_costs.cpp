#include "guidart/study/oracle_costs.h"

#include "guidart/rip/budget.h"
#include "guidart/run/replayer.h"
#include "guidart/store/encoding.h"

namespace guidart {
namespace {

constexpr std::size_t tests_timed = 30;
constexpr std::size_t last_step_only = 4;

template <typename Work> double seconds_of(Work work) {
  const Budget stopwatch;
  work();
  return stopwatch.elapsed().count();
}

std::vector<Placed> placed_widgets(const Snapshot& snapshot) {
  std::vector<Placed> widgets;
  widgets.reserve(snapshot.nodes.size());
  for (const Node& node : snapshot.nodes) {
    widgets.push_back({.key = node.handle, .parent = node.parent, .widget = node.widget});
  }
  return widgets;
}

/// Loads all that was recorded, and holds each widget that was seen against it.
std::size_t count_differences(const std::vector<std::string>& recorded, const Snapshot& seen) {
  std::vector<Placed> widgets(recorded.size());
  std::ranges::transform(recorded, widgets.begin(), decode<Placed>);
  const State expected(std::move(widgets), 0);
  return static_cast<std::size_t>(std::ranges::count_if(seen.nodes, [&](const Node& node) {
    const Placed* placed = expected.find(node.handle);
    return placed == nullptr || placed->widget->properties != node.widget->properties;
  }));
}

/// Adds what each level costs after one step. False if the driver cannot limit its snapshots.
bool add_step(OracleCosts& costs, Driver& driver, Handle widget, bool is_last) {
  std::array<std::optional<Snapshot>, oracle_extents> seen;
  std::array<double, oracle_extents> looking{};
  for (std::size_t level = 0; level < oracle_extents; ++level) {
    looking[level] =
        seconds_of([&] { seen[level] = driver.glance(static_cast<Extent>(level), widget); });
    if (!seen[level]) {
      return false;
    }
  }
  for (std::size_t level = 0; level < (is_last ? oracle_levels : oracle_extents); ++level) {
    const std::size_t extent = std::min(level, oracle_extents - 1);
    std::vector<std::string> recorded;
    costs.recording_seconds[level] +=
        looking[extent] + seconds_of([&] {
          std::ranges::transform(placed_widgets(*seen[extent]), std::back_inserter(recorded),
                                 encode<Placed>);
        });
    for (const std::string& text : recorded) {
      costs.bytes[level] += static_cast<double>(text.size());
    }
    for (std::size_t compared = level == last_step_only ? level : 0; compared <= level;
         ++compared) {
      const std::size_t part = std::min(compared, extent);
      costs.comparing_seconds[level][compared] +=
          looking[part] + seconds_of([&] { count_differences(recorded, *seen[part]); });
    }
  }
  return true;
}

void divide(std::array<double, oracle_levels>& sums, std::size_t tests) {
  for (double& sum : sums) {
    sum /= static_cast<double>(tests);
  }
}

} // namespace

OracleCosts measure_oracles(Baseline& baseline, const Subject& subject,
                            const std::vector<PoolTest>& pool) {
  std::set<Key> sample;
  for (std::size_t i = 0; i < tests_timed; ++i) {
    sample.insert(pool.at(i * pool.size() / tests_timed).id);
  }
  OracleCosts costs{.tests = sample.size()};
  for (const RecordedTest& recorded : baseline.tests()) {
    if (!sample.contains(recorded.test.id())) {
      continue;
    }
    bool can_glance = true;
    subject.pool.with_driver([&](Driver& driver) {
      const auto after_step = [&](const Replay& replay, const Scene& scene) {
        const Step& step = replay.observation.trace.back();
        const Scene::Item* item =
            step.event != 0 ? scene.find(baseline.model.at(step.event).widget) : nullptr;
        costs.bare_seconds -= seconds_of([&] {
          can_glance &= step.ending != Ending::running ||
                        add_step(costs, driver, item != nullptr ? item->node.handle : 0,
                                 replay.states.size() == recorded.trace.size());
        });
      };
      const double whole =
          seconds_of([&] { replay_test(driver, baseline, {}, recorded, 1, after_step); });
      costs.bare_seconds += whole;
    });
    if (!can_glance) {
      return {};
    }
  }
  costs.bare_seconds /= static_cast<double>(costs.tests);
  divide(costs.bytes, costs.tests);
  divide(costs.recording_seconds, costs.tests);
  for (auto& row : costs.comparing_seconds) {
    divide(row, costs.tests);
  }
  return costs;
}

} // namespace guidart
