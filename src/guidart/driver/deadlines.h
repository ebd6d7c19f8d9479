#pragma once

#include <chrono>

namespace guidart {

struct Deadlines {
  std::chrono::milliseconds start{30'000};
  std::chrono::milliseconds step{10'000};
  /// Timers that are due this long after an event are part of its effect.
  std::chrono::milliseconds horizon{1000};
};

/// The horizon of an input that only opens a menu. It is long enough for a submenu's delay.
constexpr std::chrono::milliseconds reaching_horizon{300};

inline std::chrono::milliseconds scaled(std::chrono::milliseconds time, double factor) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(time * factor);
}

} // namespace guidart
