#include "guidart/study/reach_index.h"

#include <algorithm>

namespace guidart {
namespace {

bool has_any(const Reach& reach, const std::vector<std::size_t>& points) {
  return std::ranges::any_of(points, [&](std::size_t point) { return reach.has(point); });
}

} // namespace

ReachIndex::ReachIndex(const CodeCoverage& coverage, std::set<Key> pool) : pool_(std::move(pool)) {
  for (std::size_t i = 0; i < coverage.points().size(); ++i) {
    if (const CodePoint& point = coverage.points()[i]; point.kind == CodePoint::Kind::line) {
      points_[coverage.files()[point.file].path][point.line] = i;
    }
  }
  coverage.for_each_reach([&](const Reach& reach, std::vector<Key> tests) {
    std::erase_if(tests, [&](Key test) { return !pool_.contains(test); });
    reaches_.emplace_back(reach, std::move(tests));
  });
}

std::set<Key> ReachIndex::tests_of(const Opportunity& opportunity) const {
  return has_counted() ? tests_reaching(points_of(opportunity)) : pool_;
}

double ReachIndex::share_of(const Opportunity& opportunity) const {
  const std::vector<std::size_t> points = points_of(opportunity);
  std::size_t count = 0;
  for (const auto& [reach, tests] : reaches_) {
    count += has_any(reach, points) ? tests.size() : 0;
  }
  return has_counted() ? static_cast<double>(count) / static_cast<double>(pool_.size()) : 1;
}

std::set<Key> ReachIndex::tests_of(const std::map<std::string, std::set<int>>& lines) const {
  std::vector<std::size_t> points;
  for (const auto& [path, numbers] : lines) {
    const auto file = points_.find(path);
    for (const int line : numbers) {
      if (file == points_.end() || !file->second.contains(line)) {
        return pool_;
      }
      points.push_back(file->second.at(line));
    }
  }
  return tests_reaching(points);
}

std::vector<std::size_t> ReachIndex::points_of(const Opportunity& opportunity) const {
  const auto file = points_.find(opportunity.file);
  if (file == points_.end()) {
    return {};
  }
  const std::map<int, std::size_t>& lines = file->second;
  std::vector<std::size_t> points;
  for (auto line = lines.lower_bound(opportunity.first_line);
       line != lines.end() && line->first <= opportunity.last_line; ++line) {
    points.push_back(line->second);
  }
  // A statement with no code of its own, such as a static table, matters wherever its function
  // runs.
  if (const auto entry = lines.lower_bound(opportunity.function_line);
      points.empty() && entry != lines.end() && entry->first <= opportunity.last_line) {
    points.push_back(entry->second);
  }
  return points;
}

std::set<Key> ReachIndex::tests_reaching(const std::vector<std::size_t>& points) const {
  std::set<Key> reaching;
  for (const auto& [reach, tests] : reaches_) {
    if (has_any(reach, points)) {
      reaching.insert(tests.begin(), tests.end());
    }
  }
  return reaching;
}

} // namespace guidart
