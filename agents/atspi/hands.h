#pragma once

#include "atspi/tree.h"

namespace guidart::agent::atspi {

/// Gives input with the display's mouse and keyboard. The bus has actions too, but they work behind
/// a modal window, and one that opens a dialog can freeze the connection.
class Hands {
public:
  Hands(Bus& bus, Elements& elements, Desk& desk) : bus_(bus), elements_(elements), desk_(desk) {}

  Gesture plan(const Target& target, const Input& input);
  /// Goes on with a long text. False if none was left.
  bool type_on() { return keyboard_.send(desk_.display()); }

  /// Its place on the screen. Empty if it does not show.
  Area area_of(const Element& element);

private:
  Gesture plan_action(const Target& target, const Input& input);
  Gesture plan_click(Element& element, x11::Click kind);
  Gesture plan_stroke(Element& element, const Input& input);
  Gesture plan_keys(const Target& target, const std::string& keys, const std::string& text = {});
  Gesture plan_choice(const Target& target, const Input& input);
  Gesture plan_file_choice(Element& chooser, const Input& input);
  Gesture plan_dismissal(Element& entry);
  void give_focus(Element& element);
  /// Presses `keys`, unless it is empty, and then types `text`.
  void type(const std::string& keys, const std::string& text = {});
  Stage park();

  Bus& bus_;
  Elements& elements_;
  Desk& desk_;
  x11::Keyboard keyboard_;
};

} // namespace guidart::agent::atspi
