#pragma once

#include "guidart/rip/budget.h"
#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/store/history.h"

namespace guidart {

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
  /// Only every `shards`th test, starting with number `shard`, which counts from 1.
  std::size_t shard = 1;
  std::size_t shards = 1;
  /// Only these tests.
  std::optional<std::set<Key>> only;
};

/// Replays the baseline's tests on `subject`, and stores what they show as the history's latest
/// run. Resumes that run if it was cut off and nothing has changed since.
void run_suite(Baseline& baseline, History& history, const Subject& subject,
               const RunOptions& options, Progress& progress);

} // namespace guidart
