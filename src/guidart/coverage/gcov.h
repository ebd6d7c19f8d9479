#pragma once

#include "guidart/coverage/gcov_files.h"
#include "guidart/coverage/sources.h"

namespace guidart {

/// Turns gcov's counters into points. It works out what the `gcov` program would, since starting
/// that for each test and file would take far longer than the tests.
class GcovReader {
public:
  explicit GcovReader(Sources& sources) : sources_(sources) {}

  /// `path` is where the build would write the .gcda file whose content is `bytes`. Throws a
  /// ToolError if the .gcno file beside it is missing, or is of another build.
  void add(const std::string& path, const std::string& bytes, Reach& reach);
  /// The sum of all that was added, as .gcda files with their .gcno files, for other tools.
  void write_sums(const fs::path& folder) const;

private:
  /// How to get from a function's counters to the points that it has reached.
  struct Plan {
    /// The count of `arc` is the sum over `plus` less that over `minus`.
    struct Step {
      std::size_t arc = 0;
      std::vector<std::size_t> plus;
      std::vector<std::size_t> minus;
    };
    std::size_t arcs = 0;
    std::vector<std::size_t> counted;
    std::vector<Step> steps;
    /// Each point is reached if its arc is taken.
    std::vector<std::pair<std::size_t, std::size_t>> points_by_arc;
  };
  struct Unit {
    std::uint32_t stamp = 0;
    std::map<std::uint32_t, Plan> plans;
    GcovCounts sum;
  };

  Unit& unit_at(const std::string& path);
  static Plan plan_flow(const GcovFunction& function);
  void plan_points(const GcovFunction& function, Plan& plan);

  Sources& sources_;
  std::map<std::string, Unit> units_;
};

} // namespace guidart
