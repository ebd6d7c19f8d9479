#pragma once

#include "preload/thread_freeze.h"
#include "preload/virtual_time.h"

#include <algorithm>
#include <poll.h>
#include <pthread.h>

namespace guidart::agent {

/// While it lives, the agent knows that this thread has something to do at `deadline`.
class AnnouncedWait {
public:
  explicit AnnouncedWait(Nanoseconds deadline, pthread_cond_t* condition = nullptr);
  ~AnnouncedWait();
  AnnouncedWait(const AnnouncedWait&) = delete;
  AnnouncedWait& operator=(const AnnouncedWait&) = delete;

private:
  SharedClock::Wait* slot_ = nullptr;
  bool has_condition_;
};

/// Wakes this process's threads that wait for a condition, if the clock has reached their deadline.
/// One that is only about to wait is missed, so call this until none is due.
void wake_due_threads();

/// False where waits are left alone.
inline bool waits_are_virtual() { return shared_clock() != nullptr && !only_follows_clock(); }

/// How often a wait of this length looks at the clock.
inline Nanoseconds slice_of(Nanoseconds timeout) {
  return timeout > 10 * second ? 20 * millisecond : millisecond;
}

/// Waits for `timeout`, on the shared clock or, unless that is kept, in real time.
/// `attempt(slice)` waits really for `slice`, and returns true when it was woken by anything else.
/// Returns false on timeout.
template <typename Attempt> bool wait_in_slices(Nanoseconds timeout, Attempt attempt) {
  if (timeout <= 0 || !waits_are_virtual()) {
    return attempt(timeout);
  }
  const Nanoseconds deadline = thread_time() + timeout;
  const Nanoseconds real_deadline = real_time() - frozen_time() + timeout;
  const Nanoseconds slice = slice_of(timeout);
  const AnnouncedWait announced(deadline);
  rest();
  for (Nanoseconds left = timeout; left > 0 && shared_clock()->monotonic < deadline;
       left = is_time_kept() ? slice : real_deadline + frozen_time() - real_time()) {
    if (attempt(std::min(left, slice))) {
      return true;
    }
  }
  reach(deadline);
  return attempt(0);
}

/// The C library's poll, where the timeout may be `no_timeout`.
int real_poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout);

} // namespace guidart::agent
