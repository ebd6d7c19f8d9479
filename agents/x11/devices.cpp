#include "x11/devices.h"

#include "preload/screen.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>
#include <X11/keysym.h>

namespace guidart::agent::x11 {
namespace {

// On Xvfb's keyboard, these are keys for media and laptops.
constexpr unsigned first_spare = 208;
constexpr unsigned last_spare = 254;
constexpr std::array<std::pair<unsigned, KeySym>, 4> modifier_keys{
    {{meta, XK_Super_L}, {control, XK_Control_L}, {alt, XK_Alt_L}, {shift, XK_Shift_L}}};

/// With the key's code in place of its symbol. 0 if it takes more than Shift to type it.
Keystroke on_layout(Display* display, Keystroke keys) {
  for (KeyCode code = 8; code < first_spare; ++code) {
    for (const int level : {0, 1}) {
      if (XkbKeycodeToKeysym(display, code, 0, level) == keys.key) {
        return {code, keys.modifiers | (level == 1 ? shift : 0)};
      }
    }
  }
  return {};
}

void set_modifiers(Display* display, unsigned modifiers, Bool down) {
  for (const auto& [mask, symbol] : modifier_keys) {
    if ((modifiers & mask) != 0) {
      XTestFakeKeyEvent(display, XKeysymToKeycode(display, symbol), down, CurrentTime);
    }
  }
}

} // namespace

Click click_for(const std::string& action) {
  return action == "right-click"    ? Click::right
         : action == "double-click" ? Click::twice
                                    : Click::left;
}

void move_pointer(Display* display, int x, int y) {
  XTestFakeMotionEvent(display, -1, x, y, CurrentTime);
}

void click_button(Display* display, Click kind) {
  for (int clicks = kind == Click::twice ? 2 : 1; clicks > 0; --clicks) {
    for (const int down : {True, False}) {
      XTestFakeButtonEvent(display, kind == Click::right ? Button3 : Button1, down, CurrentTime);
    }
  }
}

void set_button(Display* display, bool down) {
  XTestFakeButtonEvent(display, Button1, down ? True : False, CurrentTime);
}

void park_pointer(Display* display) { move_pointer(display, screen_width - 1, screen_height - 1); }

bool Keyboard::send(Display* display) {
  std::map<KeySym, unsigned> spares;
  std::vector<Keystroke> codes;
  for (; !waiting_.empty() && first_spare + spares.size() <= last_spare; waiting_.pop_front()) {
    const Keystroke keys = waiting_.front();
    if (codes.emplace_back(on_layout(display, keys)).key == 0) {
      const auto [spare, is_new] = spares.emplace(keys.key, first_spare + spares.size());
      codes.back() = {spare->second, keys.modifiers};
      if (std::array<KeySym, 2> levels{keys.key, keys.key}; is_new) {
        XChangeKeyboardMapping(display, static_cast<int>(spare->second), 2, levels.data(), 1);
      }
    }
  }
  for (const auto& [code, modifiers] : codes) {
    set_modifiers(display, modifiers, True);
    XTestFakeKeyEvent(display, code, True, CurrentTime);
    XTestFakeKeyEvent(display, code, False, CurrentTime);
    set_modifiers(display, modifiers, False);
  }
  if (!codes.empty()) {
    XSync(display, False);
  }
  return !codes.empty();
}

} // namespace guidart::agent::x11
