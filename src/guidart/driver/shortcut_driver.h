#pragma once

#include "guidart/driver/driver.h"
#include "guidart/driver/shortcut.h"

namespace guidart {

/// What a branch shows cannot be believed. The work has to be done again from a fresh start.
class BranchLost : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A driver whose starts are seldom launches. A crash or a hang may be the shortcut's own, so it is
/// never returned: BranchLost is thrown.
class ShortcutDriver : public Driver {
public:
  /// The next start is a real launch.
  virtual void renew() = 0;
  /// Why the application had to be launched again since the last start, or nothing.
  [[nodiscard]] virtual std::string relaunch_reason() const { return {}; }
};

} // namespace guidart
