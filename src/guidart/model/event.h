#pragma once

#include "guidart/model/key.h"
#include "guidart/model/reaction.h"

#include <vector>

namespace guidart {

enum class EventKind { system, opens_menu, opens_modal, opens_modeless, closes_window };

/// Which tests have an event. Baselines store these numbers.
enum class Use {
  /// Every sequence that it can be part of.
  paired = 0,
  /// One by itself, and a few with what it is meant for. It is another way to do what a paired
  /// event does, or an odd input.
  alone = 1,
  /// Only those that the user wrote.
  written = 2,
};

/// One thing that a user can do to one widget, and what ripping learnt by doing it.
struct Event {
  Key id = 0;
  Key widget = 0;
  Key window = 0;
  /// One of those in docs/agents.md, or "set up".
  std::string action;
  /// The action's text, or the set-up's name.
  std::string input;
  /// As reports show it: "click Edit > Undo".
  std::string name;
  /// The widgets to click, outermost first, to open the menu that holds it.
  std::vector<Key> menus;

  /// The events after which it first became possible. Empty if it is possible from the start.
  /// Of a set-up, its opening steps.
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
  Use use = Use::paired;
  /// The set-up that its tests start from, or 0. A set-up is an event too, and has its own id here.
  Key setup = 0;

  [[nodiscard]] bool is_odd_input() const {
    return use == Use::alone && (action == "fill" || action == "edit" || action == "open");
  }
  [[nodiscard]] bool is_setup() const { return id == setup; }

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

/// What a user does after another set-up is another event.
inline Key in_setup(Key event, Key setup) { return setup != 0 ? mix(event, setup) : event; }

inline Key setup_id(std::string_view name) { return name.empty() ? 0 : key_of("set-up", name); }

} // namespace guidart
