#include "loop/timekeeper.h"

#include <algorithm>
#include <utility>

namespace guidart::agent {
namespace {

// A thread that waits in slices takes turns all the time, without doing anything.
constexpr int looks_that_prove_rest = 5;
constexpr Nanoseconds unwatched_answer = second;
constexpr Nanoseconds unskipped_slice = 10 * millisecond;

} // namespace

void Timekeeper::begin(Nanoseconds span, Nanoseconds patience) {
  Settler::begin(span, patience);
  skipping_end_ = host_.clock->monotonic + span + patience;
  restful_looks_ = 0;
}

std::optional<int> Timekeeper::poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
  host_.rest();
  const int ready =
      timeout == 0 ? host_.real_poll(descriptors, count, 0) : wait_for_others(descriptors, count);
  if (ready != 0 || timeout == 0) {
    restful_looks_ = 0;
    return ready;
  }
  // Returning lets the loop send on what other threads have left for the display.
  if (!is_still()) {
    return 0;
  }
  const Nanoseconds now = host_.clock->monotonic;
  const Nanoseconds own_timer = now + (timeout > 0 ? timeout : 60 * second);
  if (end_ && now < *end_) {
    pass_time(std::min(own_timer, *end_));
    return 0;
  }
  const Toolkit::Roll roll = toolkit_.call_roll();
  if (roll != Toolkit::Roll::answered) {
    restful_looks_ = 0;
    roll_time_ = roll == Toolkit::Roll::asked ? host_.real_time() : roll_time_;
    return roll == Toolkit::Roll::asked ? 0 : wait_for_handler(descriptors, count, own_timer);
  }
  end_ = end_.value_or(now + span_);
  return now < *end_ ? std::optional(0) : std::nullopt;
}

/// One thread can wake another and fall asleep between the looks at the two. Then it has had a
/// turn.
bool Timekeeper::is_still() {
  const std::uint64_t before = std::exchange(turns_, activity_.turns());
  ++restful_looks_;
  return (turns_ == before && restful_looks_ > 1) || restful_looks_ >= looks_that_prove_rest;
}

int Timekeeper::wait_for_handler(pollfd* descriptors, nfds_t count, Nanoseconds own_timer) {
  // A thread that never rests is not watched, and may be the handler's, about to answer.
  if (restless() && host_.real_time() < roll_time_ + unwatched_answer) {
    return host_.real_poll(descriptors, count, millisecond);
  }
  if (host_.clock->monotonic < skipping_end_) {
    pass_time(std::min(own_timer, skipping_end_));
    return 0;
  }
  const int ready = host_.real_poll(descriptors, count, unskipped_slice);
  pass_time(host_.clock->monotonic + unskipped_slice);
  return ready;
}

void Timekeeper::pass_time(Nanoseconds latest) {
  const auto announced = earliest_announced_wait();
  move_clock(announced > host_.clock->monotonic.load() ? std::min(latest, *announced) : latest);
  restful_looks_ = 0;
}

} // namespace guidart::agent
