#pragma once

#include "guidart/coverage/code_coverage.h"

#include <optional>

namespace guidart {

/// Finds the application's own source files, and adds them to a coverage.
class Sources {
public:
  Sources(CodeCoverage& coverage, fs::path directory)
      : coverage_(coverage), directory_(std::move(directory)) {}

  /// Nothing for a file that is missing, generated, the system's or a library's.
  std::optional<std::size_t> at(const fs::path& file);
  /// The same for a file that is known only by the end of its path, as a Java class's is. Where no
  /// such file lies under the working directory, one with `text` stands in, unless that is empty.
  std::optional<std::size_t> ending_in(const std::string& path, const std::string& text = {});

  CodeCoverage& coverage() { return coverage_; }

private:
  CodeCoverage& coverage_;
  fs::path directory_;
  /// The files under the working directory, by their names.
  std::optional<std::multimap<std::string, std::string>> index_;
  std::map<std::string, std::optional<std::size_t>> known_;
};

} // namespace guidart
