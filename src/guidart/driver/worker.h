#pragma once

#include "guidart/driver/shortcut_driver.h"

namespace guidart {

/// One worker's two ways to run the application: from a fresh start, and by branching. Each has a
/// driver of its own, so that a fresh start never meets the frozen application, as on its bus.
class Worker {
public:
  Worker(const DriverFactory& make_driver, Shortcut& shortcut);

  Driver& fresh() { return *fresh_; }

  struct Attempt {
    /// False if the job has to be done on `fresh`, and what it has found so far be forgotten.
    bool branched = false;
    /// Why it did not branch, or why it took a launch although it did.
    std::string reason;
  };
  Attempt try_branching(const std::function<void(Driver&)>& job);

  /// The next branch comes from a new launch.
  void renew() { brancher_->renew(); }
  void set_offscreen(bool offscreen);

private:
  std::unique_ptr<Driver> fresh_;
  std::unique_ptr<ShortcutDriver> brancher_;
  Shortcut& shortcut_;
};

} // namespace guidart
