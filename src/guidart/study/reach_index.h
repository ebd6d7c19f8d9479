#pragma once

#include "guidart/coverage/code_coverage.h"
#include "guidart/study/fault.h"

namespace guidart {

/// Says which tests of the pool reach a piece of the source. Where nothing was counted, all do.
class ReachIndex {
public:
  ReachIndex(const CodeCoverage& coverage, std::set<Key> pool);

  [[nodiscard]] std::set<Key> tests_of(const Opportunity& opportunity) const;
  /// The share of the pool, from 0 to 1.
  [[nodiscard]] double share_of(const Opportunity& opportunity) const;
  /// All tests, unless each of the lines is one with code.
  [[nodiscard]] std::set<Key> tests_of(const std::map<std::string, std::set<int>>& lines) const;
  [[nodiscard]] bool has_counted() const { return !points_.empty(); }

private:
  [[nodiscard]] std::vector<std::size_t> points_of(const Opportunity& opportunity) const;
  [[nodiscard]] std::set<Key> tests_reaching(const std::vector<std::size_t>& points) const;

  std::set<Key> pool_;
  /// By file and line.
  std::map<std::string, std::map<int, std::size_t>> points_;
  /// Each set of points that is reached, with the tests of the pool that reach just those.
  std::vector<std::pair<Reach, std::vector<Key>>> reaches_;
};

} // namespace guidart
