#pragma once

#include "guidart/rip/ripper.h"
#include "guidart/run/noise.h"
#include "guidart/store/baseline.h"

namespace guidart {

/// Performs tests on the good build, and stores in a draft what they show and what is noise.
class Recorder {
public:
  Recorder(Baseline& draft, Pool& pool, Progress& progress, Budget budget, Aliases aliases = {});

  void trust(const std::unordered_set<Key>& sights) { noise_.trust(sights); }

  /// Returns how many of `tests` the budget left out.
  std::size_t record(const std::vector<TestCase>& tests);

  /// The first test that showed each window that the model lacks, since the last call.
  std::vector<std::vector<Key>> take_discoveries();

private:
  RecordedTest record_one(Driver& driver, const TestCase& test);
  Journey launch(Driver& driver, const TestCase& test);
  /// Compares each step with the first launch that took the same steps. True if any is noisy anew.
  bool take_in(const Journey& journey);
  bool shows_novelty(const Journey& journey);
  void note_windows(const TestCase& test, const State& state);
  void save();

  Baseline& draft_;
  Pool& pool_;
  Progress& progress_;
  Budget budget_;
  Aliases aliases_;

  std::mutex mutex_;
  NoiseLearner noise_;
  /// By the hash of the events before it.
  std::unordered_map<Key, Key> first_states_;
  std::vector<KnownProblem> problems_;
  std::set<Key> windows_seen_;
  std::vector<std::vector<Key>> discoveries_;
  Budget::Seconds saved_at_{};
  Budget::Seconds launch_time_{};
  std::size_t launches_ = 0;
};

} // namespace guidart
