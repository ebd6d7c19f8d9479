#include "guidart/generate/prefix_order.h"

#include <algorithm>
#include <numeric>

namespace guidart {
namespace {

std::vector<std::size_t> positions_up_to(std::size_t count) {
  std::vector<std::size_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

/// By each event's position in the model. Events that are reached the same way get near ranks.
std::vector<std::size_t> ranks_by_way(const GuiModel& model) {
  const std::vector<Event>& events = model.events();
  std::vector<std::size_t> order = positions_up_to(events.size());
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::tie(events[i].via, events[i].window, events[i].menus);
  });
  std::vector<std::size_t> ranks(events.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    ranks[order[rank]] = rank;
  }
  return ranks;
}

} // namespace

std::vector<std::size_t> prefix_order(const GuiModel& model, const std::vector<TestCase>& tests,
                                      std::uint64_t seed) {
  const std::vector<std::size_t> ranks = ranks_by_way(model);
  std::vector<std::vector<Key>> keys;
  keys.reserve(tests.size());
  for (const TestCase& test : tests) {
    const std::size_t length = model.rank_of(test.events);
    std::vector<Key>& key = keys.emplace_back(std::vector<Key>{
        length, model.setup_of(test.events), length > 1 ? mix(test.events[0], seed) : 0});
    for (const Key event : test.events) {
      key.push_back(ranks[model.position_of(event)]);
    }
  }
  std::vector<std::size_t> order = positions_up_to(tests.size());
  std::ranges::sort(order,
                    [&](std::size_t left, std::size_t right) { return keys[left] < keys[right]; });
  return order;
}

} // namespace guidart
