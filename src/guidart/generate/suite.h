#pragma once

#include "guidart/graph/coverage.h"

#include <limits>
#include <map>

namespace guidart {

constexpr std::size_t all_tests = std::numeric_limits<std::size_t>::max();
constexpr std::size_t largest_suite = 2'000'000;

/// How many tests to choose.
struct SuiteSize {
  /// By length. A length that is missing has none.
  std::map<std::size_t, std::size_t> sequences{{1, all_tests}, {2, all_tests}, {3, 100}};
  /// Tests that open a window after one event.
  std::size_t windows = all_tests;
  std::uint64_t seed = 1;

  bool operator==(const SuiteSize&) const = default;
};

/// One kind of test in a suite.
struct SuitePart {
  std::string name;
  /// The number of events in each of its tests.
  std::size_t length = 0;
  Count existing = 0;
  Count chosen = 0;
};

/// Counts without listing. It always has the lengths 1 to 3.
std::vector<SuitePart> plan_suite(const GuiModel& model, const SuiteSize& size);

/// What the suite would cover. A length that is chosen whole is counted and not listed, and so is a
/// very large sample, whose shorter sequences are then left out.
GuiCoverage planned_coverage(const GuiModel& model, const SuiteSize& size);

/// The start state, what the user wrote, the forms, each window as it opens, and the chosen
/// sequences. Shorter tests come first, and those of one length are shuffled, so any beginning of
/// the suite is a fair sample. The same model and size give the same suite. Throws a ToolError past
/// `largest_suite` tests.
std::vector<TestCase> generate_suite(const GuiModel& model, const SuiteSize& size);

} // namespace guidart
