#pragma once

#include "guidart/model/test_case.h"

#include <algorithm>
#include <map>
#include <mutex>

namespace guidart {

/// Why branches are not to be used, by event. The key 0 stands for the whole application.
using Obstacles = std::map<Key, std::string>;

constexpr const char* differs_in_branch = "an event gave another result in a branch";

/// What all workers know about where a branch cannot stand in for a fresh start. Thread-safe.
class Shortcut {
public:
  /// The first reason for an event stays.
  void distrust(Key event, const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    obstacles_.emplace(event, reason);
  }

  /// Why `event`, or with 0 anything at all, must come from a fresh start. Empty if it need not.
  [[nodiscard]] std::string obstacle(Key event = 0) const {
    const std::scoped_lock lock(mutex_);
    const auto found = obstacles_.find(obstacles_.contains(0) ? 0 : event);
    return found != obstacles_.end() ? found->second : "";
  }

  /// Whether any step of `trace` has an obstacle.
  [[nodiscard]] bool bars(const Trace& trace) const {
    return std::ranges::any_of(trace,
                               [&](const Step& step) { return !obstacle(step.event).empty(); });
  }

  void reset(Obstacles obstacles) {
    const std::scoped_lock lock(mutex_);
    obstacles_ = std::move(obstacles);
  }

private:
  mutable std::mutex mutex_;
  Obstacles obstacles_;
};

} // namespace guidart
