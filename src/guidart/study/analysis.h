#pragma once

#include "guidart/study/statistics.h"
#include "guidart/study/study.h"

namespace guidart {

using ByOracle = std::array<std::size_t, oracle_levels>;

/// The two studies of the long paper, from the matrix of tests and faults.
struct Analysis {
  struct Class {
    FaultClass kind = FaultClass::patch;
    std::size_t opportunities = 0;
    std::size_t discarded = 0;
    std::size_t seeded = 0;
    std::size_t found = 0;
  };
  struct Length {
    std::size_t tests = 0;
    ByOracle found{};
  };
  struct Size {
    std::size_t tests = 0;
    std::array<Box, oracle_levels> found;
  };
  struct Choice {
    std::size_t tests = 0;
    /// From 0 for L1.
    std::size_t level = 0;
    double median = 0;
  };

  std::size_t seeded = 0;
  std::size_t discarded = 0;
  /// By any oracle.
  std::size_t found = 0;
  /// Those that crash, hang or show on the screen, if the screens of all were checked.
  std::optional<std::size_t> noticeable;
  std::size_t noticeable_found = 0;
  /// The misses that move or resize widgets, which no oracle compares.
  std::size_t rearranging = 0;

  /// Those with an opportunity.
  std::vector<Class> classes;
  ByOracle by_oracle{};
  std::map<std::size_t, Length> by_length;
  /// Of the faults that each oracle finds with each of ten suites that share no test.
  std::optional<Anova> anova;
  /// Of random suites, for each size that is less than the pool.
  std::vector<Size> sizes;
  /// The cheapest whose median keeps 95% of `found`. It may be the whole pool.
  std::optional<Choice> cheapest;
};

Analysis analyse(const Study& study);

} // namespace guidart
