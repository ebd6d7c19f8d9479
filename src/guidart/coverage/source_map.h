#pragma once

#include <string>
#include <vector>

namespace guidart {

/// Where the pieces of a generated script come from.
struct SourceMap {
  struct Source {
    /// Without a bundler's scheme, and without the steps up at its start.
    std::string path;
    /// Empty if the map does not have it.
    std::string text;
  };
  /// Lines and columns count from 0, and columns in UTF-16 units.
  struct Piece {
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t source = 0;
    int source_line = 0;
  };

  std::vector<Source> sources;
  std::vector<Piece> pieces;
};

/// Empty if `text` is not a source map of version 3.
SourceMap read_source_map(const std::string& text);

} // namespace guidart
