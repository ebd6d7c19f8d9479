#pragma once

#include "x11/keys.h"

#include <deque>

using Display = struct _XDisplay;

/// The display's own mouse and keyboard, through XTEST.
namespace guidart::agent::x11 {

enum class Click { left, right, twice };
Click click_for(const std::string& action);

void move_pointer(Display* display, int x, int y);
void click_button(Display* display, Click kind);
/// Presses or releases the left one.
void set_button(Display* display, bool down);
/// Takes the pointer off all windows, so that nothing is hovered and no tooltip comes up.
void park_pointer(Display* display);

/// Keys that the layout lacks are put on spare ones. An application looks a key up only as it
/// handles it, so a spare one is not used again until the application has been idle.
class Keyboard {
public:
  void press(Keystroke keys) { waiting_.push_back(keys); }
  /// Sends as many of those as it can. Call it when the application is idle. False if none waited.
  bool send(Display* display);

private:
  std::deque<Keystroke> waiting_;
};

} // namespace guidart::agent::x11
