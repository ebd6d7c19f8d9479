#pragma once

#include "guidart/run/runner.h"

namespace guidart {

struct Turns {
  /// The positions of all tests, in the order in which they run.
  std::vector<std::size_t> order;
  /// So many at its start run even if the budget is spent.
  std::size_t owed = 1;
};

/// `tests` are in the baseline's order. With `branches`, those that begin alike come together.
Turns take_turns(const Baseline& baseline, const std::vector<RecordedTest>& tests,
                 const RunOptions& options, bool branches);

} // namespace guidart
