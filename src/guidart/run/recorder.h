#pragma once

#include "guidart/rip/ripper.h"
#include "guidart/run/album.h"
#include "guidart/run/noise.h"
#include "guidart/store/baseline.h"

namespace guidart {

/// Performs tests on the good build, and stores in a draft what they show and what is noise.
///
/// Only fresh starts teach it what is noise, since the branches of one launch share their chance
/// values. A branch is believed if it shows nothing that fresh starts have not shown.
class Recorder {
public:
  Recorder(Baseline& draft, Pool& pool, Progress& progress, Budget budget, Aliases aliases = {});

  void trust(const std::unordered_set<Key>& sights) { noise_.trust(sights); }

  /// Returns how many of `tests` the budget left out.
  std::size_t record(const std::vector<TestCase>& tests);

  /// The first test that showed each window that the model lacks, since the last call.
  std::vector<std::vector<Key>> take_discoveries();

private:
  /// `branched` gains those that only a branch has shown. Returns how many it did.
  std::size_t record_all(std::span<const TestCase> tests, bool may_branch,
                         std::vector<RecordedTest>& branched);
  void look_for_rare_noise(const std::vector<TestCase>& tests);
  std::optional<Journey> branch(Worker& worker, const TestCase& test);
  bool is_familiar(const Journey& journey);
  /// `branched` is the same test in a branch, if there was one.
  RecordedTest record_fresh(Worker& worker, const TestCase& test,
                            const std::optional<Journey>& branched);
  void photograph(Driver& driver, const Journey& journey);
  RecordedTest keep(const TestCase& test, const Journey& journey);
  /// The first step at which they differ, noise aside.
  std::optional<std::size_t> parting_of(const Journey& one, const Journey& other);
  void distrust(Key event);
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
  Album album_;

  std::mutex mutex_;
  NoiseLearner noise_;
  /// Of fresh starts, by the hash of the events before it.
  std::unordered_map<Key, Key> first_states_;
  std::vector<KnownProblem> problems_;
  std::set<Key> windows_seen_;
  std::vector<std::vector<Key>> discoveries_;
  Budget::Seconds saved_at_{};
  /// The events that have ended the application after a fresh start.
  std::set<Key> exits_;
  struct Cost {
    Budget::Seconds time{};
    std::size_t tests = 0;
  };
  Cost launches_;
  Cost branches_;
};

} // namespace guidart
