#pragma once

#include <string>

namespace guidart {

struct Picture {
  int width = 0;
  int height = 0;
  /// Blue, green, red and one unused byte for each pixel, row by row.
  std::string pixels;
};

} // namespace guidart
