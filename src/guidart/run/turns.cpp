#include "guidart/run/turns.h"

#include "guidart/generate/prefix_order.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace guidart {

Turns take_turns(const Baseline& baseline, const std::vector<RecordedTest>& tests,
                 const RunOptions& options, bool branches) {
  Turns turns{std::vector<std::size_t>(tests.size())};
  std::vector<std::size_t>& order = turns.order;
  std::iota(order.begin(), order.end(), 0);
  // A rotation needs the same order on every night, whether or not that one branches.
  if (branches || options.nights > 0) {
    std::vector<TestCase> cases;
    std::ranges::transform(tests, std::back_inserter(cases), &RecordedTest::test);
    order = prefix_order(baseline.model, cases, baseline.info.size.seed);
  }
  const auto id_of = [&](std::size_t i) { return tests[i].test.id(); };
  if (options.nights > 0) {
    const auto longer = std::ranges::stable_partition(
        order, [&](std::size_t i) { return baseline.model.rank_of(tests[i].test.events) <= 1; });
    std::ranges::rotate(longer, std::ranges::find(longer, options.next_in_turn, id_of));
    const std::size_t waiting =
        longer.size() - (longer.size() + options.nights - 1) / options.nights;
    turns.owed = order.size() - waiting +
                 static_cast<std::size_t>(
                     std::ranges::count_if(std::span(order).last(waiting), [&](std::size_t i) {
                       return options.first.contains(id_of(i));
                     }));
  }
  std::ranges::stable_partition(order,
                                [&](std::size_t i) { return options.first.contains(id_of(i)); });
  return turns;
}

} // namespace guidart
