#pragma once

namespace guidart::agent {

/// The `offscreen` property: whether no part of a window's top, with its title and menus, lies on
/// the screen. A few pixels above it are allowed, since applications guess the frame's height.
inline const char* top_is_off_screen(int x, int y, int width, int screen_width, int screen_height) {
  constexpr int frame_height = 30;
  return y < -frame_height || y >= screen_height || x + width <= 0 || x >= screen_width ? "true"
                                                                                        : "";
}

} // namespace guidart::agent
