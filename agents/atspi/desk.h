#pragma once

#include "loop/focus_order.h"
#include "x11/devices.h"

#include <string>

namespace guidart::agent::atspi {

/// The display's windows, for which the agent is the window manager.
class Desk {
public:
  using Id = unsigned long;

  /// Tells applications where the accessibility bus is.
  Desk();

  [[nodiscard]] Display* display() const { return display_; }

  /// Gives the focus to a new window, or back to the one before. False if that changed nothing.
  bool focus_newest();
  void activate(Id window);
  void close(Id window);
  [[nodiscard]] Id front() const { return focus_order_.front(); }

  /// The one with that title that lies highest. Failing that, the highest of all, or 0.
  [[nodiscard]] Id window_titled(const std::string& title) const;
  /// Qt tells this only to the window manager.
  [[nodiscard]] bool is_modal(Id window) const;

private:
  /// Lowest first, without menus, tooltips and splash screens.
  [[nodiscard]] std::vector<Id> shown() const;
  [[nodiscard]] std::string property_of(Id window, const char* name) const;
  [[nodiscard]] bool lists(Id window, const char* property, const char* atom) const;

  Display* display_;
  FocusOrder<Id> focus_order_;
};

} // namespace guidart::agent::atspi
