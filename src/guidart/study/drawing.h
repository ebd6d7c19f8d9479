#pragma once

#include "guidart/study/fault.h"

namespace guidart {

/// Shares `total` in proportion to `weights`, by largest remainders. None gets more than its
/// weight.
std::vector<std::size_t> apportion(const std::vector<std::size_t>& weights, std::size_t total);

/// How many of `opportunities` each class has.
std::vector<std::size_t> count_by_class(const std::vector<Opportunity>& opportunities);

/// For each fault to be seeded, the opportunities to try until one compiles: all of one class, each
/// with one replacement, and none in two lists. Any beginning is a fair sample.
std::vector<std::vector<Opportunity>> draw_faults(std::vector<Opportunity> opportunities,
                                                  std::size_t faults, std::uint64_t seed);

/// The fault that takes the first replacement, in the file's `source`.
Fault seed_fault(const Opportunity& opportunity, const std::string& source);

} // namespace guidart
