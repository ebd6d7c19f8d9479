#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace guidart::agent {

using Nanoseconds = std::int64_t;
constexpr Nanoseconds millisecond = 1'000'000;
constexpr Nanoseconds second = 1'000'000'000;
constexpr Nanoseconds no_timeout = -1;

/// The time that every process of one worker sees, mapped from the file named by GUIDART_CLOCK.
/// It stands still until the agent moves it, so a step does not depend on the machine's speed.
struct SharedClock {
  /// A thread that waits for a moment. `thread` is 0 in a free slot.
  struct Wait {
    std::atomic<int> thread;
    std::atomic<Nanoseconds> deadline;
  };

  std::atomic<Nanoseconds> monotonic;
  /// The date is `monotonic + date_offset`, counted from the epoch.
  std::atomic<Nanoseconds> date_offset;
  /// The real date when the test began, and the date that stands in for it.
  std::atomic<Nanoseconds> real_start;
  std::atomic<Nanoseconds> start;
  /// Until this real time, an agent moves the clock for every thread, and real time ends no wait.
  std::atomic<Nanoseconds> kept_until;
  std::array<Wait, 256> waits;
};

} // namespace guidart::agent
