#pragma once

#include "guidart/model/key.h"
#include "guidart/os/files.h"

#include <functional>
#include <map>
#include <set>
#include <unordered_map>
#include <vector>

namespace guidart {

/// A line, a branch or a function of the source.
struct CodePoint {
  /// Coverage files store these numbers.
  enum class Kind { line = 0, branch = 1, function = 2 };

  /// Its position in `CodeCoverage::files`.
  std::size_t file = 0;
  int line = 0;
  Kind kind = Kind::line;
  /// Of a function. Of a branch, what tells it from the others of its line.
  std::string name;

  auto operator<=>(const CodePoint&) const = default;
};

/// A set of points, by their positions.
class Reach {
public:
  Reach() = default;
  explicit Reach(std::string bits) : bits_(std::move(bits)) {}

  void add(std::size_t point);
  void add(const Reach& other);
  [[nodiscard]] bool has(std::size_t point) const;
  void for_each(const std::function<void(std::size_t)>& visit) const;
  [[nodiscard]] const std::string& bits() const { return bits_; }

private:
  std::string bits_;
};

struct CodeShare {
  std::size_t covered = 0;
  std::size_t total = 0;
};

/// What one run reached of the source, and which tests reached what. gcov, JaCoCo and V8 all come
/// to this form.
class CodeCoverage {
public:
  struct File {
    /// From the working directory, if it lies in that.
    std::string path;
    std::string text;
  };

  /// Each returns the position, and adds it if it is new.
  std::size_t file(const std::string& path, const std::function<std::string()>& read);
  std::size_t point(const CodePoint& point);
  void add_test(Key test, const Reach& reach);
  /// `other` is of another shard of the same run.
  void merge(const CodeCoverage& other);

  [[nodiscard]] const std::vector<File>& files() const { return files_; }
  [[nodiscard]] const std::vector<CodePoint>& points() const { return points_; }
  /// In one file, or with none given in all.
  [[nodiscard]] CodeShare share(CodePoint::Kind kind, std::size_t file = all_files) const;
  /// Calls `visit` for each set of points that some tests reach, with those tests.
  void
  for_each_reach(const std::function<void(const Reach&, const std::vector<Key>&)>& visit) const;
  [[nodiscard]] std::set<Key> tests_reaching(const std::vector<std::size_t>& points) const;
  /// The points of each file that count, in the order of their lines.
  [[nodiscard]] std::vector<std::vector<std::size_t>> points_by_file() const;

  /// The run that it is of: see `RunInfo::stamp`.
  Key run = 0;
  Reach reached;

private:
  static constexpr std::size_t all_files = -1;

  /// As for gcovr, a line with only a brace does not, unless it was reached.
  [[nodiscard]] bool counts(std::size_t point) const;

  std::vector<File> files_;
  /// For each file.
  std::vector<std::set<int>> bare_lines_;
  std::vector<CodePoint> points_;
  std::map<std::string, std::size_t> file_positions_;
  std::map<CodePoint, std::size_t> point_positions_;
  /// Many tests reach the same, and all reach much the same, so these are compressed.
  std::unordered_map<Key, std::string> reaches_;
  std::map<Key, Key> reach_of_test_;
};

} // namespace guidart
