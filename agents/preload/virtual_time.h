#pragma once

#include "preload/shared_clock.h"

#include <ctime>

namespace guidart::agent {

/// Null in a process that was started without GUIDART_CLOCK: it keeps real time.
SharedClock* shared_clock();

/// True in the display server, which reads the clock but whose waits are its own business.
bool only_follows_clock();

Nanoseconds real_time();
Nanoseconds thread_time();
void rest();

/// Promises that the calling thread will move the clock, or promise again, within `span` of real
/// time. So long, the waits of all other threads end only by the clock.
void keep_time(Nanoseconds span);
/// Whether another thread has made that promise.
bool is_time_kept();
/// Whether that thread is of this process.
bool is_time_kept_here();

/// Lets the calling thread see that `moment` has come, after it really waited for it.
void reach(Nanoseconds moment);

/// The monotonic moment of an absolute deadline, whether it was given as a date or not.
Nanoseconds moment_of(const timespec& deadline);

Nanoseconds to_nanoseconds(const timespec& time);
timespec to_timespec(Nanoseconds time);

} // namespace guidart::agent
