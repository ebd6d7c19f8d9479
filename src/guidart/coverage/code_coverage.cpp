#include "guidart/coverage/code_coverage.h"

#include "guidart/model/compression.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <re2/re2.h>

namespace guidart {
namespace {

std::set<int> bare_lines_of(const std::string& text) {
  static const RE2 bare(R"((?:\s|/\*[^/]*\*/)*(?:[{}]|else)?(?:\s|/\*[^/]*\*/)*(?://.*)?)");
  std::set<int> lines;
  for (int number = 1; const std::string& line : split(text, '\n')) {
    if (RE2::FullMatch(line, bare)) {
      lines.insert(number);
    }
    ++number;
  }
  return lines;
}

} // namespace

void Reach::add(std::size_t point) {
  bits_.resize(std::max(bits_.size(), point / 8 + 1));
  bits_[point / 8] = static_cast<char>(bits_[point / 8] | 1 << point % 8);
}

void Reach::add(const Reach& other) {
  bits_.resize(std::max(bits_.size(), other.bits_.size()));
  std::ranges::transform(other.bits_, bits_, bits_.begin(),
                         [](char more, char own) { return static_cast<char>(own | more); });
}

bool Reach::has(std::size_t point) const {
  return point / 8 < bits_.size() && (bits_[point / 8] >> point % 8 & 1) != 0;
}

void Reach::for_each(const std::function<void(std::size_t)>& visit) const {
  for (std::size_t point = 0; point < 8 * bits_.size(); ++point) {
    if (has(point)) {
      visit(point);
    }
  }
}

std::size_t CodeCoverage::file(const std::string& path, const std::function<std::string()>& read) {
  const auto [entry, is_new] = file_positions_.emplace(path, files_.size());
  if (is_new) {
    files_.push_back({path, read()});
    bare_lines_.push_back(bare_lines_of(files_.back().text));
  }
  return entry->second;
}

std::size_t CodeCoverage::point(const CodePoint& point) {
  const auto [entry, is_new] = point_positions_.emplace(point, points_.size());
  if (is_new) {
    points_.push_back(point);
  }
  return entry->second;
}

void CodeCoverage::add_test(Key test, const Reach& reach) {
  const Key hash = reach_of_test_[test] = key_of(reach.bits());
  if (!reaches_.contains(hash)) {
    reaches_[hash] = compress(reach.bits());
    reached.add(reach);
  }
}

void CodeCoverage::merge(const CodeCoverage& other) {
  std::vector<std::size_t> positions;
  for (CodePoint own : other.points_) {
    const File& source = other.files_[own.file];
    own.file = file(source.path, [&] { return source.text; });
    positions.push_back(point(own));
  }
  const auto renumbered = [&](const Reach& reach) {
    Reach own;
    reach.for_each([&](std::size_t position) { own.add(positions.at(position)); });
    return own;
  };
  reached.add(renumbered(other.reached));
  other.for_each_reach([&](const Reach& reach, const std::vector<Key>& tests) {
    const Reach own = renumbered(reach);
    std::ranges::for_each(tests, [&](Key test) { add_test(test, own); });
  });
}

CodeShare CodeCoverage::share(CodePoint::Kind kind, std::size_t file) const {
  CodeShare share;
  const auto first =
      file == all_files ? point_positions_.begin() : point_positions_.lower_bound({file});
  for (auto entry = first; entry != point_positions_.end() && entry->first.file <= file; ++entry) {
    if (entry->first.kind == kind && counts(entry->second)) {
      ++share.total;
      share.covered += reached.has(entry->second) ? 1 : 0;
    }
  }
  return share;
}

void CodeCoverage::for_each_reach(
    const std::function<void(const Reach&, const std::vector<Key>&)>& visit) const {
  std::map<Key, std::vector<Key>> tests_by_reach;
  for (const auto& [test, hash] : reach_of_test_) {
    tests_by_reach[hash].push_back(test);
  }
  for (const auto& [hash, tests] : tests_by_reach) {
    visit(Reach(decompress(reaches_.at(hash))), tests);
  }
}

std::set<Key> CodeCoverage::tests_reaching(const std::vector<std::size_t>& points) const {
  std::set<Key> found;
  for_each_reach([&](const Reach& reach, const std::vector<Key>& tests) {
    if (std::ranges::any_of(points, [&](std::size_t point) { return reach.has(point); })) {
      found.insert(tests.begin(), tests.end());
    }
  });
  return found;
}

std::vector<std::vector<std::size_t>> CodeCoverage::points_by_file() const {
  std::vector<std::vector<std::size_t>> positions(files_.size());
  for (const auto& [point, position] : point_positions_) {
    if (counts(position)) {
      positions[point.file].push_back(position);
    }
  }
  return positions;
}

bool CodeCoverage::counts(std::size_t point) const {
  const CodePoint& place = points_[point];
  return place.kind != CodePoint::Kind::line || reached.has(point) ||
         !bare_lines_[place.file].contains(place.line);
}

} // namespace guidart
