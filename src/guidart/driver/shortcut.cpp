#include "guidart/driver/shortcut.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr std::size_t most_mismatches = 10;

} // namespace

void Shortcut::reset(Obstacles obstacles) {
  const std::scoped_lock lock(mutex_);
  obstacles_ = std::move(obstacles);
  mismatches_ = 0;
}

void Shortcut::distrust(Key event, const std::string& reason) {
  const std::scoped_lock lock(mutex_);
  obstacles_.emplace(event, reason);
}

Obstacles Shortcut::note_mismatch(Key event) {
  const std::scoped_lock lock(mutex_);
  Obstacles added{{event, "an event gave another result in a branch"}};
  if (!obstacles_.contains(event) && ++mismatches_ >= most_mismatches) {
    added.emplace(0, "many events gave other results in branches");
  }
  obstacles_.insert(added.begin(), added.end());
  return added;
}

std::string Shortcut::obstacle(Key event) const {
  const std::scoped_lock lock(mutex_);
  const auto found = obstacles_.find(obstacles_.contains(0) ? 0 : event);
  return found != obstacles_.end() ? found->second : "";
}

bool Shortcut::bars(const Trace& trace) const {
  return std::ranges::any_of(trace,
                             [&](const Step& step) { return !obstacle(step.event).empty(); });
}

} // namespace guidart
