#include "guidart/run/album.h"

namespace guidart {
namespace {

// A widget that shows noise would otherwise have every state chosen.
constexpr std::size_t most_looks_of_a_widget = 12;
constexpr std::size_t most_screenshots = 1000;

} // namespace

bool Album::wants(const State& state) {
  const std::scoped_lock lock(mutex_);
  bool is_new = false;
  for (const Placed& placed : state.widgets()) {
    std::set<Key>& looks = looks_by_widget_[placed.key];
    is_new |= looks.size() < most_looks_of_a_widget && looks.insert(placed.widget->hash).second;
  }
  return is_new && ++chosen_ <= most_screenshots;
}

} // namespace guidart
