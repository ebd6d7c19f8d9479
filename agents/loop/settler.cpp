#include "loop/settler.h"

#include <algorithm>

namespace guidart::agent {
namespace {

// A loop that never rests (a zero timer, a permanent idle handler) gets this much time a turn.
constexpr Nanoseconds time_per_spin = 10 * millisecond;
constexpr int turns_before_spinning = 50'000;
constexpr int least_turns_of_a_spin = 20;
constexpr int turns_of_a_wait_for_a_frame = 200;
constexpr int turns_taken_with_threads = 100;
constexpr Nanoseconds frame = 17 * millisecond;

constexpr Nanoseconds shortest_look = 100'000;
constexpr Nanoseconds longest_look = 2 * millisecond;

} // namespace

void Settler::begin(Nanoseconds span, Nanoseconds patience) {
  span_ = span;
  end_.reset();
  patience_end_ = host_.real_time() + patience;
  turns_without_rest_ = 0;
}

void Settler::await_all_again() {
  activity_.excuse_none();
  restless_ = false;
}

std::optional<int> Settler::poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
  if (toolkit_.takes_turns_with_threads() && turns_without_rest_ < turns_taken_with_threads) {
    wait_for_others(nullptr, 0);
  }
  if (const int ready = host_.real_poll(descriptors, count, 0); ready != 0 || timeout == 0) {
    return keep_spinning(ready);
  }
  host_.rest();
  turns_without_rest_ = 0;
  empty_turns_ = 0;
  loop_spins_ = false;
  move_clock(host_.thread_time());
  const Nanoseconds rested = host_.clock->monotonic;
  if (!end_) {
    end_ = rested + span_;
  }
  const Nanoseconds own_timer = timeout == no_timeout ? *end_ + 1 : rested + timeout;
  while (true) {
    if (const int ready = wait_for_others(descriptors, count)) {
      return ready;
    }
    const Nanoseconds now = host_.clock->monotonic;
    const auto announced = earliest_announced_wait();
    const Nanoseconds next = announced > now ? std::min(own_timer, *announced) : own_timer;
    move_clock(std::min(next, *end_));
    if (next > *end_) {
      return std::nullopt;
    }
    if (next == own_timer) {
      return 0;
    }
  }
}

std::optional<int> Settler::keep_spinning(int ready) {
  ++turns_without_rest_;
  if (ready == 0 && toolkit_.spins_for_frames() && !loop_spins_ &&
      ++empty_turns_ % turns_of_a_wait_for_a_frame == 0) {
    wait_for_others(nullptr, 0);
    move_clock(host_.thread_time() + frame);
    host_.rest();
  }
  if (turns_without_rest_ < least_turns_of_a_spin) {
    return ready;
  }
  loop_spins_ |= turns_without_rest_ > turns_before_spinning || host_.real_time() > patience_end_;
  if (!loop_spins_) {
    return ready;
  }
  restless_ = true;
  host_.rest();
  // Input passes through the display, and must arrive before time goes on.
  while (activity_.servers_busy() && host_.real_time() < patience_end_) {
    host_.real_poll(nullptr, 0, shortest_look);
  }
  if (!end_) {
    end_ = host_.thread_time() + span_;
  }
  move_clock(host_.thread_time() + time_per_spin);
  return host_.clock->monotonic > *end_ ? std::nullopt : std::optional(ready);
}

int Settler::wait_for_others(pollfd* descriptors, nfds_t count) {
  for (Nanoseconds look = shortest_look;; look = std::min(2 * look, longest_look)) {
    // A thread whose moment has come may wake, and end its wait, just after it was seen asleep.
    const bool was_due = is_any_wait_due();
    if (was_due && host_.clock->kept_until != 0) {
      host_.wake_due_threads();
    }
    if (!activity_.busy() && !was_due && !is_any_wait_due()) {
      return host_.real_poll(descriptors, count, 0);
    }
    if (host_.real_time() > patience_end_) {
      activity_.excuse_busy_threads();
      restless_ = true;
      return host_.real_poll(descriptors, count, look);
    }
    if (const int ready = host_.real_poll(descriptors, count, look)) {
      return ready;
    }
  }
}

std::optional<Nanoseconds> Settler::earliest_announced_wait() const {
  std::optional<Nanoseconds> earliest;
  for (const SharedClock::Wait& wait : host_.clock->waits) {
    // A process that was killed while it waited leaves its slot behind.
    if (const int thread = wait.thread; thread != 0 && activity_.knows(thread)) {
      earliest = std::min(earliest.value_or(wait.deadline), wait.deadline.load());
    }
  }
  return earliest;
}

bool Settler::is_any_wait_due() const {
  const auto announced = earliest_announced_wait();
  return announced && *announced <= host_.clock->monotonic;
}

void Settler::move_clock(Nanoseconds moment) const {
  host_.clock->monotonic = std::max(host_.clock->monotonic.load(), moment);
}

} // namespace guidart::agent
