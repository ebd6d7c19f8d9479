#pragma once

#include "loop/activity.h"
#include "loop/toolkit.h"
#include "preload/host.h"

#include <optional>

namespace guidart::agent {

/// Decides when the application has finished reacting, and moves the clock from timer to timer.
class Settler {
public:
  Settler(const Host& host, Activity& activity, Toolkit& toolkit)
      : host_(host), activity_(activity), toolkit_(toolkit) {}
  virtual ~Settler() = default;

  /// Lets `span` of the application's time pass, counted from when its loop is next idle. Work that
  /// is still going on after `patience` of real time is taken to be endless and is left running.
  virtual void begin(Nanoseconds span, Nanoseconds patience);
  /// Also the threads whose work was taken to be endless.
  void await_all_again();

  /// Stands in for one poll of the event loop. Returns the poll's result if the loop has more to
  /// do, or nothing once the span has passed.
  virtual std::optional<int> poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout);

  /// Whether endless work has been seen in this process.
  [[nodiscard]] bool restless() const { return restless_; }

protected:
  /// Returns when all else rests, or with the poll's result when a descriptor is ready.
  int wait_for_others(pollfd* descriptors, nfds_t count);
  [[nodiscard]] std::optional<Nanoseconds> earliest_announced_wait() const;
  [[nodiscard]] bool is_any_wait_due() const;
  void move_clock(Nanoseconds moment) const;

  const Host& host_;
  Activity& activity_;
  Toolkit& toolkit_;
  Nanoseconds span_ = 0;
  std::optional<Nanoseconds> end_;

private:
  std::optional<int> keep_spinning(int ready);

  Nanoseconds patience_end_ = 0;
  int turns_without_rest_ = 0;
  int empty_turns_ = 0;
  bool loop_spins_ = false;
  bool restless_ = false;
};

} // namespace guidart::agent
