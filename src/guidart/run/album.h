#pragma once

#include "guidart/model/state.h"

#include <map>
#include <mutex>
#include <set>

namespace guidart {

/// Chooses the states of a recording that get a screenshot, so that a finding can show its widget
/// as it should be.
class Album {
public:
  /// True once for a state that shows a widget as no chosen one does. Any thread may ask.
  bool wants(const State& state);

private:
  std::mutex mutex_;
  std::map<Key, std::set<Key>> looks_by_widget_;
  std::size_t chosen_ = 0;
};

} // namespace guidart
