#pragma once

#include "preload/shared_clock.h"

#include <poll.h>
#include <span>
#include <sys/types.h>

namespace guidart::agent {

/// What the preloaded library lends to a toolkit's agent.
struct Host {
  SharedClock* clock;
  /// The time that the calling thread sees. It leads the shared clock after a real wait.
  Nanoseconds (*thread_time)();
  /// Says that the calling thread has run out of work, so it is not in a loop that waits for time.
  void (*rest)();
  Nanoseconds (*real_time)();
  int (*real_poll)(pollfd* descriptors, nfds_t count, Nanoseconds timeout);
  /// See thread_freeze.h.
  bool (*freeze_threads)(std::span<const int> threads);
  pid_t (*fork_with_threads)();
  /// See virtual_time.h and timed_wait.h.
  void (*keep_time)(Nanoseconds span);
  void (*wake_due_threads)();
};

/// How an agent takes over the event loop's waiting.
struct LoopHook {
  /// A descriptor that the agent added to the event loop. Only the loop's own poll includes it.
  int marker;
  int (*poll)(pollfd* descriptors, nfds_t count, Nanoseconds timeout);
};

/// Each agent exports this as `guidart_attach`. It returns false until its toolkit is ready.
using AttachFunction = bool(const Host* host, LoopHook* hook);

} // namespace guidart::agent
