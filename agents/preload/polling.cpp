// The C library's waits for descriptors. The event loop's own goes to the agent.

#include "preload/interpose.h"
#include "preload/loader.h"
#include "preload/timed_wait.h"

#include <sys/epoll.h>
#include <sys/select.h>

namespace guidart::agent {
namespace {

Nanoseconds from_milliseconds(int timeout) {
  return timeout < 0 ? no_timeout : timeout * millisecond;
}

int poll_virtually(pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
  if (const LoopHook* hook = hook_for(descriptors, count)) {
    return hook->poll(descriptors, count, timeout);
  }
  int ready = 0;
  wait_in_slices(timeout, [&](Nanoseconds slice) {
    ready = real_poll(descriptors, count, slice);
    return ready != 0;
  });
  return ready;
}

} // namespace

int real_poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
  const timespec time = to_timespec(timeout);
  return across_freezes([&] {
    return GUIDART_REAL(ppoll)(descriptors, count, timeout == no_timeout ? nullptr : &time,
                               nullptr);
  });
}

} // namespace guidart::agent

using namespace guidart::agent;

GUIDART_EXPORT int poll(pollfd* descriptors, nfds_t count, int timeout) {
  return poll_virtually(descriptors, count, from_milliseconds(timeout));
}

GUIDART_EXPORT int ppoll(pollfd* descriptors, nfds_t count, const timespec* timeout,
                         const sigset_t* signals) {
  if (signals != nullptr) {
    return GUIDART_REAL(ppoll)(descriptors, count, timeout, signals);
  }
  return poll_virtually(descriptors, count,
                        timeout != nullptr ? to_nanoseconds(*timeout) : no_timeout);
}

// Programs built with _FORTIFY_SOURCE call these two instead.
GUIDART_EXPORT int __poll_chk(pollfd* descriptors, nfds_t count, int timeout, size_t /*size*/) {
  return poll(descriptors, count, timeout);
}

GUIDART_EXPORT int __ppoll_chk(pollfd* descriptors, nfds_t count, const timespec* timeout,
                               const sigset_t* signals, size_t /*size*/) {
  return ppoll(descriptors, count, timeout, signals);
}

GUIDART_EXPORT int epoll_wait(int set, epoll_event* events, int capacity, int timeout) {
  int ready = 0;
  wait_in_slices(from_milliseconds(timeout), [&](Nanoseconds slice) {
    const auto rounded_up = static_cast<int>((slice + millisecond - 1) / millisecond);
    ready = across_freezes([&] {
      return GUIDART_REAL(epoll_wait)(set, events, capacity, slice == no_timeout ? -1 : rounded_up);
    });
    return ready != 0;
  });
  return ready;
}

GUIDART_EXPORT int select(int count, fd_set* readable, fd_set* writable, fd_set* failed,
                          timeval* timeout) {
  if (timeout == nullptr || count > FD_SETSIZE) {
    return across_freezes(
        [&] { return GUIDART_REAL(select)(count, readable, writable, failed, timeout); });
  }
  // A slice that times out empties the sets. Callers may allocate only the words that `count`
  // needs.
  const std::array<fd_set*, 3> sets{readable, writable, failed};
  const int words = (count + NFDBITS - 1) / NFDBITS;
  std::array<fd_set, 3> asked{};
  const auto copy_sets = [&](bool restore) {
    for (std::size_t i = 0; i < sets.size(); ++i) {
      if (sets[i] != nullptr) {
        std::copy_n(restore ? asked[i].fds_bits : sets[i]->fds_bits, words,
                    restore ? sets[i]->fds_bits : asked[i].fds_bits);
      }
    }
  };
  copy_sets(false);
  int ready = 0;
  wait_in_slices(to_nanoseconds({timeout->tv_sec, timeout->tv_usec * 1000}),
                 [&](Nanoseconds slice) {
                   copy_sets(true);
                   timeval time{slice / second, slice % second / 1000};
                   ready = across_freezes([&] {
                     return GUIDART_REAL(select)(count, readable, writable, failed, &time);
                   });
                   return ready != 0;
                 });
  if (ready == 0) {
    *timeout = {};
  }
  return ready;
}
