#pragma once

#include "guidart/model/key.h"
#include "guidart/model/picture.h"

#include <map>

namespace guidart {

struct Area {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Area&) const = default;
};

/// The screen, and where on it the widgets that show lie, by their keys.
struct Screenshot {
  Picture picture;
  std::map<Key, Area> areas;
};

/// Most of one screen is like the next, so a file holds how each differs from its first.
std::string pack(const Screenshot& screenshot, const Picture& first);
Screenshot unpack(std::string_view packed, const Picture& first);

} // namespace guidart
