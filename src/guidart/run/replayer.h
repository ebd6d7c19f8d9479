#pragma once

#include "guidart/rip/session.h"
#include "guidart/store/baseline.h"

namespace guidart {

/// One launch of a recorded test on a new build.
struct Replay {
  Observation observation;
  /// One for each step that left the application running, with the baseline's keys.
  std::vector<State> states;
  std::vector<Key> ambiguous;
  Aliases aliases;
  /// Only in a run that measures code coverage.
  Counters counters;
  /// Only in a run that asks for screens. 0 if the application has ended.
  Key screen = 0;
};

/// Performs the recorded steps, each wherever its widget is in this build. It leaves out a last
/// step that hangs the good build. `after_step` is called while the application still runs.
Replay replay_test(Driver& driver, Baseline& baseline, const Layout& layout,
                   const RecordedTest& recorded, double patience,
                   const std::function<void(const Replay&, const Scene&)>& after_step = {});

} // namespace guidart
