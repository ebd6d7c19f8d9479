#include "preload/virtual_time.h"

#include "preload/interpose.h"

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

// A thread that reads the clock this often, or computes this long, without a rest is taken to be
// waiting for time to pass. Its own time then flows, or it would wait for ever.
constexpr int reads_before_flow = 20'000;
constexpr Nanoseconds flow_per_read = 50'000;
constexpr Nanoseconds work_before_flow = second;
// A virtual machine spends that long on loading its code.
constexpr Nanoseconds work_before_flow_in_kept_time = 10 * second;
constexpr Nanoseconds work_check_interval = 20 * millisecond;

// Far enough for any real deadline, and near enough that sums do not overflow.
constexpr Nanoseconds latest_second = 4'000'000'000;

struct ThreadClock {
  Nanoseconds floor;
  Nanoseconds last_check;
  Nanoseconds work_since;
  int reads;
  bool keeps_time;
};
__attribute__((tls_model("initial-exec"))) thread_local ThreadClock own;

std::atomic<bool> keeper_is_here;

Nanoseconds read_real(clockid_t id) {
  timespec time{};
  GUIDART_REAL(clock_gettime)(id, &time);
  return to_nanoseconds(time);
}

SharedClock* map_clock() {
  const char* path = std::getenv("GUIDART_CLOCK");
  const int file = path != nullptr ? open(path, O_RDWR | O_CLOEXEC) : -1;
  if (file < 0) {
    return nullptr;
  }
  void* memory = mmap(nullptr, sizeof(SharedClock), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return memory == MAP_FAILED ? nullptr : static_cast<SharedClock*>(memory);
}

Nanoseconds flow_while_working() {
  if (own.reads >= reads_before_flow) {
    return flow_per_read;
  }
  ++own.reads;
  const Nanoseconds now = real_time();
  const Nanoseconds passed = now - own.last_check;
  if (passed < work_check_interval) {
    return 0;
  }
  own.last_check = now;
  const Nanoseconds work = read_real(CLOCK_THREAD_CPUTIME_ID);
  if (own.work_since == 0) {
    own.work_since = work;
  }
  const Nanoseconds most = is_time_kept() ? work_before_flow_in_kept_time : work_before_flow;
  return work - own.work_since > most ? passed : 0;
}

Nanoseconds observed_time() {
  if (only_follows_clock()) {
    return shared_clock()->monotonic;
  }
  own.floor = thread_time() + flow_while_working();
  return own.floor;
}

Nanoseconds observed_date() {
  return shared_clock() != nullptr ? observed_time() + shared_clock()->date_offset
                                   : read_real(CLOCK_REALTIME);
}

} // namespace

SharedClock* shared_clock() {
  // A sanitizer's start-up reads the time before the environment can be read, so ask again.
  static SharedClock* clock = nullptr;
  if (clock == nullptr) {
    clock = map_clock();
  }
  return clock;
}

bool only_follows_clock() {
  static const bool follows = std::getenv("GUIDART_FOLLOW_CLOCK") != nullptr;
  return follows;
}

Nanoseconds real_time() { return read_real(CLOCK_MONOTONIC); }

Nanoseconds thread_time() { return std::max(own.floor, shared_clock()->monotonic.load()); }

void rest() {
  own.reads = 0;
  own.work_since = 0;
}

void keep_time(Nanoseconds span) {
  own.keeps_time = true;
  keeper_is_here = true;
  shared_clock()->kept_until = real_time() + span;
}

bool is_time_kept() {
  const Nanoseconds until = shared_clock()->kept_until;
  return until != 0 && !own.keeps_time && real_time() < until;
}

bool is_time_kept_here() { return keeper_is_here; }

void reach(Nanoseconds moment) { own.floor = std::max(own.floor, moment); }

Nanoseconds moment_of(const timespec& deadline) {
  const Nanoseconds time = to_nanoseconds(deadline);
  const Nanoseconds offset = shared_clock()->date_offset;
  return time > offset ? time - offset : time;
}

Nanoseconds to_nanoseconds(const timespec& time) {
  return std::min<Nanoseconds>(time.tv_sec, latest_second) * second + time.tv_nsec;
}

timespec to_timespec(Nanoseconds time) { return {time / second, time % second}; }

} // namespace guidart::agent

using namespace guidart::agent;

GUIDART_EXPORT int clock_gettime(clockid_t id, timespec* time) {
  const bool is_date = id == CLOCK_REALTIME || id == CLOCK_REALTIME_COARSE;
  const bool is_monotonic = id == CLOCK_MONOTONIC || id == CLOCK_MONOTONIC_COARSE ||
                            id == CLOCK_MONOTONIC_RAW || id == CLOCK_BOOTTIME;
  if ((!is_date && !is_monotonic) || shared_clock() == nullptr) {
    return GUIDART_REAL(clock_gettime)(id, time);
  }
  *time = to_timespec(is_date ? observed_date() : observed_time());
  return 0;
}

GUIDART_EXPORT int gettimeofday(timeval* time, void* zone) {
  if (zone != nullptr) {
    *static_cast<struct timezone*>(zone) = {};
  }
  const Nanoseconds date = observed_date();
  *time = {date / second, date % second / 1000};
  return 0;
}

GUIDART_EXPORT time_t time(time_t* result) {
  const time_t date = observed_date() / second;
  if (result != nullptr) {
    *result = date;
  }
  return date;
}
