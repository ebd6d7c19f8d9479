// The C library's sleeps and lock waits, put on the shared clock.

#include "preload/timed_wait.h"

#include "preload/interpose.h"

#include <cerrno>
#include <cstdarg>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

// How often a wait in kept time looks whether the time is still kept.
constexpr Nanoseconds kept_wait = 500 * millisecond;

/// What each slot of the clock waits for, if its thread is of this process. Whoever takes the
/// condition out keeps the thread from leaving its wait, and so from destroying the condition.
std::array<std::atomic<pthread_cond_t*>, std::tuple_size_v<decltype(SharedClock::waits)>>
    conditions;

std::atomic<pthread_cond_t*>& condition_of(const SharedClock::Wait& slot) {
  return conditions[static_cast<std::size_t>(&slot - shared_clock()->waits.data())];
}

Nanoseconds time_until(const timespec& deadline) {
  return std::max<Nanoseconds>(0, moment_of(deadline) - thread_time());
}

int with_errno(int error) {
  if (error != 0) {
    errno = error;
  }
  return error == 0 ? 0 : -1;
}

/// Returns 0 or the error number, as clock_nanosleep does.
int sleep_for(Nanoseconds duration, timespec* remaining) {
  const Nanoseconds began = real_time();
  int error = 0;
  wait_in_slices(std::max<Nanoseconds>(duration, 0), [&](Nanoseconds slice) {
    const timespec time = to_timespec(slice);
    const auto nap = [&] {
      return with_errno(GUIDART_REAL(clock_nanosleep)(CLOCK_MONOTONIC, 0, &time, nullptr));
    };
    error = across_freezes(nap) == 0 ? 0 : errno;
    return error != 0;
  });
  if (error == EINTR && remaining != nullptr) {
    *remaining = to_timespec(std::max<Nanoseconds>(0, duration - (real_time() - began)));
  }
  return error;
}

/// A condition cannot be waited for in slices without losing signals, so this takes its real time
/// unless an agent wakes it.
int wait_for_condition(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec& until) {
  const Nanoseconds deadline = moment_of(until);
  const Nanoseconds frozen_before = frozen_time();
  const Nanoseconds left = time_until(until);
  // An agent in another process cannot wake it, so it has to look at the clock.
  const Nanoseconds real_wait = left == 0 || !is_time_kept() ? left
                                : is_time_kept_here()        ? std::max(left, kept_wait)
                                                             : slice_of(left) * 2;
  const timespec real_deadline = to_timespec(real_time() + real_wait);
  const AnnouncedWait announced(deadline, condition);
  rest();
  const int error =
      GUIDART_REAL(pthread_cond_clockwait)(condition, mutex, CLOCK_MONOTONIC, &real_deadline);
  if (is_time_kept() && (error == 0 || error == ETIMEDOUT)) {
    return thread_time() >= deadline ? ETIMEDOUT : 0;
  }
  if (error == ETIMEDOUT && frozen_time() != frozen_before) {
    return 0; // The time passed in a freeze. Callers expect to be woken for nothing, and wait
              // again.
  }
  if (error == ETIMEDOUT) {
    reach(deadline);
  }
  return error;
}

int wait_for_semaphore(sem_t* semaphore, const timespec& until) {
  int result = 0;
  wait_in_slices(time_until(until), [&](Nanoseconds slice) {
    const timespec end = to_timespec(real_time() + slice);
    result = across_freezes(
        [&] { return GUIDART_REAL(sem_clockwait)(semaphore, CLOCK_MONOTONIC, &end); });
    return result == 0 || errno != ETIMEDOUT;
  });
  return result;
}

/// Not announced: GLib's idle pool threads wait here for half a second after every job.
long wait_on_futex(std::array<long, 6> arguments) {
  const auto* given = reinterpret_cast<const timespec*>(arguments[3]);
  const bool absolute = (arguments[1] & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET;
  const Nanoseconds timeout = absolute ? time_until(*given) : to_nanoseconds(*given);
  const Nanoseconds deadline = thread_time() + timeout;
  const long result = across_freezes([&] {
    const timespec real = to_timespec(absolute ? real_time() + timeout : timeout);
    return GUIDART_REAL(syscall)(SYS_futex, arguments[0],
                                 arguments[1] & ~long{FUTEX_CLOCK_REALTIME}, arguments[2], &real,
                                 arguments[4], arguments[5]);
  });
  if (result < 0 && errno == ETIMEDOUT) {
    reach(deadline);
  }
  return result;
}

} // namespace

void wake_due_threads() {
  for (const SharedClock::Wait& slot : shared_clock()->waits) {
    if (slot.thread != 0 && slot.deadline <= shared_clock()->monotonic) {
      if (pthread_cond_t* condition = condition_of(slot).exchange(nullptr)) {
        pthread_cond_broadcast(condition);
        condition_of(slot) = condition;
      }
    }
  }
}

AnnouncedWait::AnnouncedWait(Nanoseconds deadline, pthread_cond_t* condition)
    : has_condition_(condition != nullptr) {
  const int thread = gettid();
  for (SharedClock::Wait& slot : shared_clock()->waits) {
    int free = 0;
    if (slot.thread.compare_exchange_strong(free, thread)) {
      slot.deadline = deadline;
      condition_of(slot) = condition;
      slot_ = &slot;
      return;
    }
  }
}

AnnouncedWait::~AnnouncedWait() {
  if (slot_ != nullptr) {
    while (has_condition_ && condition_of(*slot_).exchange(nullptr) == nullptr) {
      sched_yield();
    }
    slot_->thread = 0;
  }
}

} // namespace guidart::agent

using namespace guidart::agent;

GUIDART_EXPORT int nanosleep(const timespec* duration, timespec* remaining) {
  return with_errno(sleep_for(to_nanoseconds(*duration), remaining));
}

GUIDART_EXPORT int usleep(useconds_t microseconds) {
  return with_errno(sleep_for(Nanoseconds{microseconds} * 1000, nullptr));
}

GUIDART_EXPORT unsigned sleep(unsigned seconds) {
  timespec remaining{};
  sleep_for(seconds * second, &remaining);
  return static_cast<unsigned>(remaining.tv_sec);
}

GUIDART_EXPORT int clock_nanosleep(clockid_t id, int flags, const timespec* time, timespec* left) {
  if (!waits_are_virtual()) {
    return GUIDART_REAL(clock_nanosleep)(id, flags, time, left);
  }
  return (flags & TIMER_ABSTIME) != 0 ? sleep_for(time_until(*time), nullptr)
                                      : sleep_for(to_nanoseconds(*time), left);
}

GUIDART_EXPORT int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                          const timespec* until) {
  return waits_are_virtual() ? wait_for_condition(condition, mutex, *until)
                             : GUIDART_REAL(pthread_cond_timedwait)(condition, mutex, until);
}

GUIDART_EXPORT int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                          clockid_t id, const timespec* until) {
  return waits_are_virtual() ? wait_for_condition(condition, mutex, *until)
                             : GUIDART_REAL(pthread_cond_clockwait)(condition, mutex, id, until);
}

GUIDART_EXPORT int sem_timedwait(sem_t* semaphore, const timespec* until) {
  return waits_are_virtual() ? wait_for_semaphore(semaphore, *until)
                             : GUIDART_REAL(sem_timedwait)(semaphore, until);
}

GUIDART_EXPORT int sem_clockwait(sem_t* semaphore, clockid_t id, const timespec* until) {
  return waits_are_virtual() ? wait_for_semaphore(semaphore, *until)
                             : GUIDART_REAL(sem_clockwait)(semaphore, id, until);
}

GUIDART_EXPORT int timerfd_settime(int timer, int flags, const itimerspec* value,
                                   itimerspec* previous) {
  itimerspec relative = *value;
  if ((flags & TFD_TIMER_ABSTIME) != 0 && waits_are_virtual() &&
      to_nanoseconds(value->it_value) != 0) {
    relative.it_value = to_timespec(std::max<Nanoseconds>(1, time_until(value->it_value)));
    flags = 0;
  }
  return GUIDART_REAL(timerfd_settime)(timer, flags, &relative, previous);
}

GUIDART_EXPORT long syscall(long number, ...) {
  std::array<long, 6> arguments{};
  va_list list;
  va_start(list, number);
  for (long& argument : arguments) {
    argument = va_arg(list, long);
  }
  va_end(list);
  const long operation = static_cast<int>(arguments[1]) & FUTEX_CMD_MASK;
  if (number == SYS_futex && (operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET) &&
      arguments[3] != 0 && waits_are_virtual()) {
    arguments[1] = static_cast<int>(arguments[1]);
    return wait_on_futex(arguments);
  }
  return GUIDART_REAL(syscall)(number, arguments[0], arguments[1], arguments[2], arguments[3],
                               arguments[4], arguments[5]);
}
