#pragma once

#include "preload/shared_clock.h"

#include <cerrno>
#include <span>
#include <sys/types.h>

namespace guidart::agent {

/// Stops `threads`, which must be all but the calling one, for good. False if one does not stop;
/// the process is then of no further use.
bool freeze_threads(std::span<const int> threads);

/// Like fork, but the child has every frozen thread too, going on from where it was stopped. The
/// application's fork handlers do not run: to the application, nothing has happened.
pid_t fork_with_threads();

/// The real time that this process has spent frozen, in its ancestors too.
Nanoseconds frozen_time();

/// Whether the calling thread was frozen since it last asked.
bool was_frozen();

/// Repeats a wait of the C library's that failed only because the thread was frozen in it.
template <typename Wait> auto across_freezes(Wait wait) {
  while (true) {
    was_frozen();
    if (const auto result = wait(); result >= 0 || errno != EINTR || !was_frozen()) {
      return result;
    }
  }
}

} // namespace guidart::agent
