#pragma once

#include "guidart/rip/budget.h"
#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/store/history.h"

namespace guidart {

class CoverageCollector;

struct RunOptions {
  OracleLevel level = OracleLevel::L4;
  std::vector<IgnoreRule> rules;
  Budget budget;
  /// Stop once this many tests have failed. 0 for never.
  std::size_t most_failures = 0;

  /// Only tests of at most this many events, if it is not 0.
  std::size_t length = 0;
  /// Only tests with a step whose name mentions this, or whose id starts with it.
  std::string grep;
  /// Only every Nth test, starting with the shard's number.
  Shard shard;
  /// Only these tests.
  std::optional<std::set<Key>> only;
  /// These run before all others.
  std::set<Key> first;

  /// If it is not 0, the `first` tests, the single events and this part of all others run whatever
  /// the budget. The others begin with `next_in_turn`, so that so many runs cover them all.
  std::size_t nights = 0;
  Key next_in_turn = 0;

  /// Gets each test's code coverage, if it is set.
  CoverageCollector* coverage = nullptr;
  /// Gets the hash of each test's last screen, if it is set.
  std::map<Key, Key>* screens = nullptr;
};

/// Replays the baseline's tests on `subject`, and stores what they show as the history's latest
/// run. Resumes that run if it was cut off and nothing has changed since.
void run_suite(Baseline& baseline, History& history, const Subject& subject,
               const RunOptions& options, Progress& progress);

} // namespace guidart
