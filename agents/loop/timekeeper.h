#pragma once

#include "loop/settler.h"

namespace guidart::agent {

/// Settles an application whose handlers run elsewhere, as Swing's do on the event thread. No loop
/// says when they are done, so it waits until nothing runs, and then calls the roll.
class Timekeeper : public Settler {
public:
  using Settler::Settler;

  void begin(Nanoseconds span, Nanoseconds patience) override;
  std::optional<int> poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout) override;

private:
  bool is_still();
  /// A handler is waiting for something, and only the passing of time can end that.
  int wait_for_handler(pollfd* descriptors, nfds_t count, Nanoseconds own_timer);
  /// Moves the clock to the next thing that is due, and no further than `latest`.
  void pass_time(Nanoseconds latest);

  std::uint64_t turns_ = 0;
  int restful_looks_ = 0;
  /// The real time of the latest roll call.
  Nanoseconds roll_time_ = 0;
  /// Until then, a handler's waiting is skipped.
  Nanoseconds skipping_end_ = 0;
};

} // namespace guidart::agent
