#include "guidart/report/source_lines.h"

#include <algorithm>

namespace guidart {

std::vector<SourceFile> source_files_of(const CodeCoverage& coverage) {
  std::vector<SourceFile> sources;
  for (std::size_t file = 0;
       const std::vector<std::size_t>& positions : coverage.points_by_file()) {
    SourceFile source{.file = &coverage.files()[file],
                      .line_share = coverage.share(CodePoint::Kind::line, file),
                      .branch_share = coverage.share(CodePoint::Kind::branch, file)};
    for (const std::size_t position : positions) {
      const CodePoint& point = coverage.points()[position];
      const bool is_reached = coverage.reached.has(position);
      if (point.kind == CodePoint::Kind::function) {
        source.functions.push_back({point.name, point.line, is_reached});
      } else if (point.kind == CodePoint::Kind::branch) {
        if (source.lines.contains(point.line)) {
          source.lines[point.line].branches.push_back(is_reached);
        }
      } else {
        source.lines[point.line] = {position, is_reached};
      }
    }
    if (source.line_share.total > 0) {
      sources.push_back(std::move(source));
    }
    ++file;
  }
  std::ranges::sort(sources, {}, [](const SourceFile& source) { return source.file->path; });
  return sources;
}

} // namespace guidart
