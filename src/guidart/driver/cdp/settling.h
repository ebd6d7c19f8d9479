#pragma once

#include "guidart/driver/cdp/context.h"

namespace guidart {

/// Brings all tabs and workers of a context to rest after an input.
class Settler {
public:
  /// Returns once requests have ended and timers within `horizon` have fired, or a dialog has
  /// stopped the page. What is still going on after `patience` of real time is left running.
  void settle(Context& context, std::chrono::milliseconds horizon,
              std::chrono::milliseconds patience, bool holds_date);

private:
  /// Gives every clock a turn. Returns whether anything happened.
  bool give_turns(Context& context, std::chrono::milliseconds horizon, bool may_advance,
                  DevTools::Clock::time_point give_up) const;

  int step_ = 0;
};

} // namespace guidart
