#pragma once

#include "guidart/coverage/code_coverage.h"

namespace guidart {

/// What is known of one line of the source.
struct SourceLine {
  std::size_t point = 0;
  bool is_reached = false;
  /// Whether each was taken.
  std::vector<bool> branches;
};

struct SourceFunction {
  std::string name;
  int line = 0;
  bool is_reached = false;
};

struct SourceFile {
  const CodeCoverage::File* file = nullptr;
  std::map<int, SourceLine> lines;
  std::vector<SourceFunction> functions;
  CodeShare line_share;
  CodeShare branch_share;
};

/// Those that have any code, in the order of their paths.
std::vector<SourceFile> source_files_of(const CodeCoverage& coverage);

} // namespace guidart
