#include "guidart/study/groundwork.h"

#include "guidart/os/folder_hashes.h"
#include "guidart/report/wording.h"

#include <re2/re2.h>

namespace guidart {
namespace {

/// A function's lines are those up to the next function.
std::vector<Unreached> unreached_functions(const CodeCoverage& code) {
  std::vector<Unreached> unreached;
  for (std::vector<std::size_t> positions : code.points_by_file()) {
    std::ranges::stable_sort(positions, {}, [&](std::size_t i) {
      return std::pair(code.points()[i].line, code.points()[i].kind != CodePoint::Kind::function);
    });
    bool is_in_unreached = false;
    for (const std::size_t position : positions) {
      const CodePoint& point = code.points()[position];
      if (point.kind == CodePoint::Kind::function) {
        is_in_unreached = !code.reached.has(position);
        if (is_in_unreached) {
          unreached.push_back(
              {code.files()[point.file].path + ":" + std::to_string(point.line), point.name});
        }
      } else if (is_in_unreached && point.kind == CodePoint::Kind::line &&
                 !code.reached.has(position)) {
        ++unreached.back().lines;
      }
    }
  }
  std::erase_if(unreached, [](const Unreached& function) { return function.lines == 0; });
  std::ranges::stable_sort(unreached, std::greater{}, &Unreached::lines);
  return unreached;
}

} // namespace

Key key_of_source(const fs::path& directory, const fs::path& state) {
  static const RE2 source(
      R"(\.(?:[ch](?:c|h|pp|xx)?|ui|qrc|qml|java|kt|py|vala|rs|[jt]sx?|vue|html|css))");
  Key key = 0;
  for (const auto& [file, hash] : hash_folder(directory, [&](const fs::path& path) {
         return RE2::FullMatch(path.extension().string(), source) && !is_within(path, state);
       })) {
    key = key_of(key, fs::path(file).lexically_relative(directory).string(), hash);
  }
  return key;
}

Groundwork groundwork_of(const RunResult& result) {
  Groundwork ground{.command = result.run.build.command};
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::passed) {
      ground.pool.push_back({test.test.id(), std::clamp<std::size_t>(test.test.events.size(), 1, 3),
                             steps_text(result.model.names_of(test.test.events))});
    }
  }
  if (result.code) {
    const CodeShare lines = result.code->share(CodePoint::Kind::line);
    ground.lines = lines.total;
    ground.lines_reached = lines.covered;
    ground.unreached = unreached_functions(*result.code);
  }
  return ground;
}

} // namespace guidart
