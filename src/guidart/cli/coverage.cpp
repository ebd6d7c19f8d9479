#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/os/git.h"
#include "guidart/report/json_report.h"
#include "guidart/store/coverage_file.h"

#include <fmt/core.h>
#include <re2/re2.h>

namespace guidart {
namespace {

// A statement may be counted in its first line alone.
constexpr int lines_of_a_statement = 3;

CodeCoverage latest_coverage(const Workspace& workspace) {
  if (!fs::exists(workspace.folder.coverage_file())) {
    throw ToolError(ExitStatus::cannot_test,
                    "no run in " + workspace.folder.path().string() + " has measured code coverage",
                    "Run once with --coverage.");
  }
  return load_coverage(workspace.folder.coverage_file());
}

std::vector<std::size_t> points_of(const CodeCoverage& coverage, const fs::path& directory,
                                   const std::map<fs::path, std::set<int>>& lines) {
  std::vector<const std::set<int>*> by_file;
  for (const CodeCoverage::File& file : coverage.files()) {
    const auto wanted = lines.find(fs::weakly_canonical(directory / file.path));
    by_file.push_back(wanted != lines.end() ? &wanted->second : nullptr);
  }
  std::vector<std::size_t> points;
  for (std::size_t i = 0; i < coverage.points().size(); ++i) {
    const CodePoint& point = coverage.points()[i];
    if (point.kind == CodePoint::Kind::line && by_file[point.file] != nullptr &&
        by_file[point.file]->contains(point.line)) {
      points.push_back(i);
    }
  }
  return points;
}

} // namespace

std::set<Key> tests_of_changes(const Workspace& workspace, const std::string& revision) {
  const fs::path& directory = workspace.config.directory;
  auto changed =
      Repository::around(directory).value_or(Repository{directory}).changed_lines(revision);
  for (auto& [file, lines] : changed) {
    for (const int line : std::set(lines)) {
      for (int back = 1; back < lines_of_a_statement; ++back) {
        lines.insert(line - back);
      }
    }
  }
  const CodeCoverage coverage = latest_coverage(workspace);
  std::set<Key> tests = coverage.tests_reaching(points_of(coverage, directory, changed));
  fmt::print(stderr, "{} {} that reach what has changed since {}\n", status_word("First"),
             counted(tests.size(), "test"), one_line(revision));
  return tests;
}

ExitStatus coverage_command(Workspace& workspace) {
  const std::string& place = workspace.options.ids.front();
  std::string file;
  int line = 0;
  if (!RE2::FullMatch(place, R"((.+):(\d+))", &file, &line)) {
    throw ToolError(ExitStatus::usage, place + " is not FILE:LINE",
                    "Write it as src/editor.cpp:120");
  }
  const fs::path& directory = workspace.config.directory;
  const CodeCoverage coverage = latest_coverage(workspace);
  const std::vector<std::size_t> points =
      points_of(coverage, directory, {{fs::weakly_canonical(directory / file), {line}}});
  if (points.empty()) {
    throw ToolError(
        ExitStatus::usage, "no code is known at " + place,
        "The board's coverage page lists the files, and marks the lines that have code.");
  }
  const std::set<Key> reaching = coverage.tests_reaching(points);
  const std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  std::map<std::string, std::vector<std::string>> lists{{"tests", {}}, {"steps", {}}};
  std::string text;
  for (const RecordedTest& recorded : baseline->tests()) {
    if (reaching.contains(recorded.test.id())) {
      text += lists["tests"].emplace_back(test_label(recorded.test.id())) + " ";
      text += one_line(lists["steps"].emplace_back(
                           steps_text(baseline->model.names_of(recorded.test.events))),
                       1000) +
              "\n";
    }
  }
  workspace.print(text.empty() ? "No test reaches it.\n" : text, json_message({}, lists));
  return ExitStatus::clean;
}

} // namespace guidart
