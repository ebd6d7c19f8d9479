#pragma once

#include <set>
#include <vector>

namespace guidart::agent {

/// The cells of a grid that one visible widget takes.
template <typename Widget> struct GridCells {
  Widget* widget = nullptr;
  int column = 0;
  int row = 0;
  int columns = 1;
  int rows = 1;
};

/// Those that share a cell. Unlike their pixels, that does not depend on fonts or on any size.
template <typename Widget>
std::set<Widget*> overlapping(const std::vector<GridCells<Widget>>& grid) {
  std::set<Widget*> found;
  for (auto one = grid.begin(); one != grid.end(); ++one) {
    for (auto other = grid.begin(); other != one; ++other) {
      if (one->column < other->column + other->columns &&
          other->column < one->column + one->columns && one->row < other->row + other->rows &&
          other->row < one->row + one->rows) {
        found.insert({one->widget, other->widget});
      }
    }
  }
  return found;
}

} // namespace guidart::agent
