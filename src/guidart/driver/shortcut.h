#pragma once

#include "guidart/model/test_case.h"

#include <map>
#include <mutex>

namespace guidart {

/// Why branches are not to be used, by event. The key 0 stands for the whole application.
using Obstacles = std::map<Key, std::string>;

/// What all workers know about where a branch cannot stand in for a fresh start. Thread-safe.
class Shortcut {
public:
  void reset(Obstacles obstacles);

  /// The first reason for an event stays.
  void distrust(Key event, const std::string& reason);
  /// Distrusts an event that gave another result in a branch than in every fresh start. Finding
  /// that out takes many launches, so after several such events the application is distrusted.
  /// Returns what it has added.
  Obstacles note_mismatch(Key event);

  /// Why `event`, or with 0 anything at all, must come from a fresh start. Empty if it need not.
  [[nodiscard]] std::string obstacle(Key event = 0) const;
  /// Whether any step of `trace` has an obstacle.
  [[nodiscard]] bool bars(const Trace& trace) const;

private:
  mutable std::mutex mutex_;
  Obstacles obstacles_;
  std::size_t mismatches_ = 0;
};

} // namespace guidart
