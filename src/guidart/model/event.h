#pragma once

#include "guidart/model/key.h"
#include "guidart/model/reaction.h"

#include <vector>

namespace guidart {

enum class EventKind { system, opens_menu, opens_modal, opens_modeless, closes_window };

/// One thing that a user can do to one widget, and what ripping learnt by doing it.
struct Event {
  Key id = 0;
  Key widget = 0;
  Key window = 0;
  /// "click", "type", "select", "increase", "decrease" or "close".
  std::string action;
  /// The text to type, or the number of the item to select.
  std::string input;
  /// As reports show it: "click Edit > Undo".
  std::string name;
  /// The widgets to click, outermost first, to open the menu that holds it.
  std::vector<Key> menus;

  /// The events after which it first became possible. Empty if it is possible from the start.
  std::vector<Key> via;
  /// Whether it takes more than opening its window.
  bool needs_enabling = false;

  EventKind kind = EventKind::system;
  Ending ending = Ending::running;
  /// The windows that take input after it.
  std::vector<Key> windows_after;
  /// Windows that it opens only after certain other events, as New asks only after an edit.
  std::vector<Key> may_open;
  /// Events of `windows_after` that it makes impossible.
  std::vector<Key> disables;

  [[nodiscard]] bool is_system_interaction() const {
    return kind == EventKind::system || kind == EventKind::closes_window;
  }
  [[nodiscard]] bool opens_window() const {
    return kind == EventKind::opens_modal || kind == EventKind::opens_modeless;
  }
};

inline Key event_id(Key widget, std::string_view action, std::string_view input = {}) {
  return key_of(widget, action, input);
}

} // namespace guidart
