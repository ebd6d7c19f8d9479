#include "guidart/run/marking.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr int frame_width = 3;
constexpr std::size_t bytes_of_a_pixel = 4;
// A magenta, which few applications have.
constexpr std::string_view frame_colour("\xc8\x10\xe8", 3);

std::size_t offset_of(const Picture& picture, int x, int y) {
  return static_cast<std::size_t>(y * picture.width + x) * bytes_of_a_pixel;
}

/// Within the widget, where the edge of its window cannot cut it off.
void draw_frame(Picture& picture, const Area& area) {
  const int right = std::min(area.x + area.width, picture.width);
  const int bottom = std::min(area.y + area.height, picture.height);
  const int left = std::max(area.x, 0);
  const int top = std::max(area.y, 0);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      if (std::min({x - left, y - top, right - 1 - x, bottom - 1 - y}) < frame_width) {
        picture.pixels.replace(offset_of(picture, x, y), frame_colour.size(), frame_colour);
      }
    }
  }
}

/// The part that is not black.
Area used_part(const Picture& picture) {
  int left = picture.width;
  int top = picture.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const char* pixel = &picture.pixels[offset_of(picture, x, y)];
      if ((pixel[0] | pixel[1] | pixel[2]) != 0) {
        left = std::min(left, x);
        top = std::min(top, y);
        right = std::max(right, x + 1);
        bottom = y + 1;
      }
    }
  }
  return right > 0 ? Area{left, top, right - left, bottom - top} : Area{};
}

} // namespace

Picture marked_and_trimmed(Picture picture, const std::vector<Area>& areas) {
  for (const Area& area : areas) {
    draw_frame(picture, area);
  }
  const Area used = used_part(picture);
  Picture trimmed{used.width, used.height};
  for (int y = used.y; y < used.y + used.height; ++y) {
    trimmed.pixels.append(picture.pixels, offset_of(picture, used.x, y),
                          static_cast<std::size_t>(used.width) * bytes_of_a_pixel);
  }
  return trimmed;
}

} // namespace guidart
