#pragma once

namespace guidart::agent {

/// The screen of every test, with a display or without.
constexpr int screen_width = 1600;
constexpr int screen_height = 1200;
constexpr int screen_dpi = 96;

} // namespace guidart::agent
