#include "atspi/hands.h"

#include "loop/chosen_file.h"
#include "preload/screen.h"

#include <algorithm>

#include <X11/Xlib.h>

namespace guidart::agent::atspi {
namespace {

constexpr int moves_in_a_drag = 4;
constexpr int deepest_menu = 5;

void ignore(sd_bus_message* /*answer*/) {}

} // namespace

Gesture Hands::plan(const Target& target, const Input& input) {
  Gesture gesture = plan_action(target, input);
  if (target.window != 0 && target.window != desk_.front()) {
    gesture.insert(gesture.begin(),
                   always([this, window = target.window] { desk_.activate(window); }));
  }
  return gesture;
}

Gesture Hands::plan_action(const Target& target, const Input& input) {
  const std::string& action = input.action;
  Element& element = *target.element;
  if (action == "select" || (action.ends_with("-click") && !input.text.empty())) {
    return plan_choice(target, input);
  }
  if (action.ends_with("click")) {
    return plan_click(element, x11::click_for(action));
  }
  if (action == "point" || action == "drag") {
    return plan_stroke(element, input);
  }
  if (action == "type") {
    return plan_keys(target, target.role == "text area" ? "" : "Ctrl+A", input.text);
  }
  if (action == "press" || action == "select-all") {
    return plan_keys(target, action == "press" ? input.text : "Ctrl+A");
  }
  if (action == "increase" || action == "decrease") {
    const bool is_level = target.role == "slider" && !element.is(ATSPI_STATE_VERTICAL);
    return plan_keys(target, action == "increase" ? (is_level ? "Right" : "Up")
                                                  : (is_level ? "Left" : "Down"));
  }
  if (action == "open" || action == "save") {
    return plan_file_choice(element, input);
  }
  if (action == "close") {
    return {always(
        [this, window = target.window] { window != 0 ? desk_.close(window) : type("Escape"); })};
  }
  return action == "dismiss" ? plan_dismissal(element)
                             : refusal("the accessibility bus has no action \"" + action + "\"");
}

Area Hands::area_of(const Element& element) {
  Area area;
  bus_.call(
      element.reference, "Component", "GetExtents",
      [&](sd_bus_message* answer) {
        sd_bus_message_read(answer, "(iiii)", &area.x, &area.y, &area.width, &area.height);
      },
      "u", ATSPI_COORD_TYPE_SCREEN);
  bus_.finish();
  // GTK puts what is scrolled out of view at the least integer.
  const bool shows = area.x > -screen_width && area.y > -screen_height * 100;
  const int left = std::max(area.x, 0);
  const int top = std::max(area.y, 0);
  const int width = shows ? std::min(area.x + area.width, screen_width) - left : 0;
  const int height = shows ? std::min(area.y + area.height, screen_height) - top : 0;
  return width > 0 && height > 0 ? Area{element.handle, left, top, width, height} : Area{};
}

Gesture Hands::plan_click(Element& element, x11::Click kind) {
  const auto click = [this, &element, kind]() -> std::string {
    if (const Area area = area_of(element); area.width > 0) {
      // A check box may be stretched far beyond the part that takes clicks.
      const bool is_box = element.is_one_of({ATSPI_ROLE_CHECK_BOX, ATSPI_ROLE_RADIO_BUTTON});
      x11::move_pointer(desk_.display(),
                        area.x + (is_box ? std::min(area.width, area.height) : area.width) / 2,
                        area.y + area.height / 2);
      x11::click_button(desk_.display(), kind);
      XSync(desk_.display(), False);
    } else if (element.is(ATSPI_STATE_FOCUSABLE) && kind == x11::Click::left) {
      // The bus cannot scroll to a widget, so this is how it is reached without a mouse.
      give_focus(element);
      type("Space");
    } else {
      return out_of_reach;
    }
    return {};
  };
  return items_of(element).empty() && element.role != ATSPI_ROLE_MENU ? Gesture{{click}, park()}
                                                                      : Gesture{{click}};
}

Gesture Hands::plan_stroke(Element& element, const Input& input) {
  const Area area = area_of(element);
  if (area.width == 0) {
    return refusal(out_of_reach);
  }
  const auto move = [this, area, points = input.numbers()](int moves, bool is_down) {
    const auto along = [&](std::size_t axis, int size) {
      return std::min(points.at(axis) +
                          (points.at(axis + 2) - points.at(axis)) * moves / moves_in_a_drag,
                      size - 1);
    };
    x11::move_pointer(desk_.display(), area.x + along(0, area.width),
                      area.y + along(1, area.height));
    if (moves == 0 || !is_down) {
      x11::set_button(desk_.display(), is_down);
    }
    XSync(desk_.display(), False);
  };
  const int last = input.action == "drag" ? moves_in_a_drag : 0;
  Gesture gesture;
  for (int moves = 0; moves <= last; ++moves) {
    gesture.push_back(always([move, moves] { move(moves, true); }, moves > 0));
  }
  gesture.push_back(always([move, last] { move(last, false); }));
  gesture.push_back(park());
  return gesture;
}

Gesture Hands::plan_keys(const Target& target, const std::string& keys, const std::string& text) {
  Gesture gesture;
  if (target.element->parent->parent != nullptr) {
    gesture.push_back(always([this, &field = field_of(*target.element)] { give_focus(field); }));
  }
  gesture.push_back(always([this, keys, text] { type(keys, text); }));
  return gesture;
}

Gesture Hands::plan_choice(const Target& target, const Input& input) {
  const int row = input.numbers()[0];
  if (row >= std::ssize(target.rows)) {
    return refusal("it has no such row");
  }
  if (target.role != "combo box") {
    return plan_click(*target.rows[static_cast<std::size_t>(row)], x11::click_for(input.action));
  }
  if (!target.element->has("Selection")) {
    Gesture gesture = plan_keys(target, "Home");
    gesture.insert(gesture.end(), static_cast<std::size_t>(row), always([this] { type("Down"); }));
    return gesture;
  }
  // Its handler may open a dialog, so the answer is left for the roll call to wait for.
  return {always([this, combo = target.element->reference, row] {
    bus_.call(combo, "Selection", "SelectChild", ignore, "i", row);
  })};
}

/// GTK's chooser takes a path that is typed, whatever has the focus.
Gesture Hands::plan_file_choice(Element& chooser, const Input& input) {
  if (chooser.role != ATSPI_ROLE_FILE_CHOOSER) {
    return refusal("it is not a file chooser");
  }
  return {always([this, input] { type(input.action == "save" ? "Ctrl+A" : "Ctrl+L"); }),
          always([this, input] { type("", chosen_file(input)); }, true),
          always([this] { type("Enter"); })};
}

/// Some toolkits close one menu for each Escape, and one too many would close a dialog.
Gesture Hands::plan_dismissal(Element& entry) {
  Gesture gesture{park()};
  gesture.insert(gesture.end(), deepest_menu, always([this, items = items_of(entry)] {
                   const auto shown = std::ranges::find_if(
                       items, [](const Element* item) { return item->is(ATSPI_STATE_SHOWING); });
                   if (shown != items.end()) {
                     elements_.refresh(**shown);
                     if ((*shown)->is(ATSPI_STATE_SHOWING)) {
                       type("Escape");
                     } else {
                       std::ranges::for_each(items, [](Element* item) { item->states = 0; });
                     }
                   }
                 }));
  return gesture;
}

void Hands::give_focus(Element& element) {
  if (!element.is(ATSPI_STATE_FOCUSED)) {
    bus_.call(element.reference, "Component", "GrabFocus", ignore);
    bus_.finish();
  }
}

void Hands::type(const std::string& keys, const std::string& text) {
  if (!keys.empty()) {
    keyboard_.press(x11::keystroke_named(keys));
  }
  for (const char32_t key : x11::keys_that_type(text)) {
    keyboard_.press({key});
  }
  type_on();
}

Stage Hands::park() {
  return always([this] {
    x11::park_pointer(desk_.display());
    XSync(desk_.display(), False);
  });
}

} // namespace guidart::agent::atspi
