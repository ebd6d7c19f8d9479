#include "gtk/gtk_input.h"

#include "gtk/gtk_choosers.h"
#include "gtk/gtk_devices.h"
#include "gtk/gtk_row_input.h"
#include "loop/chosen_file.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

/// The part of a widget that takes the click.
GtkWidget* click_area(const Target& target) {
  if (target.is_tab) {
    return gtk_notebook_get_tab_label(notebook_of(target.widget), target.widget);
  }
  return GTK_IS_EXPANDER(target.widget) ? gtk_expander_get_label_widget(GTK_EXPANDER(target.widget))
                                        : target.widget;
}

Gesture plan_click(const Target& target, Click kind) {
  if (click_area(target) == nullptr) {
    return refusal(out_of_reach);
  }
  const WidgetRef widget = hold(click_area(target));
  Gesture gesture{always([widget] { scroll_into_view(widget.get()); }), {[widget, kind] {
                    return is_menu_item(widget.get()) ? choose_menu_item(widget.get())
                                                      : click(widget.get(), kind);
                  }}};
  if (menu_of(widget.get()) == nullptr) {
    gesture.push_back(always(park_pointer));
  }
  return gesture;
}

/// Focus comes as it does by the Tab key: a click would move the caret or a slider's handle.
Gesture plan_keys(GtkWidget* target, std::function<void(GtkWidget* window)> keys) {
  const WidgetRef widget = hold(GTK_IS_COMBO_BOX(target) ? content_of(target) : target);
  return {always([widget] { scroll_into_view(widget.get()); }),
          {[widget, keys = std::move(keys)]() -> std::string {
            if (!exposed_point(widget.get())) {
              return out_of_reach;
            }
            if (!give_focus(widget.get())) {
              return "it does not take the keyboard";
            }
            keys(window_of(widget.get()));
            return {};
          }}};
}

Gesture plan_step(GtkWidget* target, bool up) {
  guint key = up ? GDK_KEY_Up : GDK_KEY_Down;
  if (GTK_IS_RANGE(target)) {
    const bool forward = up != (gtk_range_get_inverted(GTK_RANGE(target)) != 0);
    const bool horizontal =
        gtk_orientable_get_orientation(GTK_ORIENTABLE(target)) == GTK_ORIENTATION_HORIZONTAL;
    key = horizontal ? (forward ? GDK_KEY_Right : GDK_KEY_Left)
                     : (forward ? GDK_KEY_Down : GDK_KEY_Up);
  }
  return plan_keys(target, [key](GtkWidget* window) { press_key(window, key); });
}

void close_window(GtkWidget* window) {
  if (GTK_IS_WINDOW(window)) {
    gtk_window_close(GTK_WINDOW(window));
  } else {
    press_key(window_of(window), GDK_KEY_Escape);
  }
}

Gesture plan_typing(GtkWidget* target, const std::string& text, bool replaces) {
  return plan_keys(target, [text, replaces](GtkWidget* window) {
    replaces ? replace_text(window, text) : type_text(window, text);
  });
}

Gesture plan_filling(GtkWidget* target, const std::string& text) {
  Gesture gesture = plan_typing(target, text, true);
  // Leaving a field is what has it checked.
  gesture.push_back(always([window = hold(window_of(target))] {
    if (GTK_IS_WINDOW(window.get()) && gtk_widget_get_mapped(window.get()) != 0) {
      gtk_window_set_focus(GTK_WINDOW(window.get()), nullptr);
    }
  }));
  return gesture;
}

Gesture plan_press(GtkWidget* target, const std::string& keys) {
  const auto press = [keys](GtkWidget* window) { press_keys(window, keys); };
  return GTK_IS_WINDOW(target) || is_a(target, "AdwDialog")
             ? Gesture{always([press, window = hold(window_of(target))] { press(window.get()); })}
             : plan_keys(target, press);
}

/// A click at the first of `points`, or a drag from there to the second. They count from the corner
/// of the part that shows, and are kept within it.
Gesture plan_stroke(GtkWidget* target, std::array<int, 4> points, bool drags) {
  constexpr int moves_in_a_drag = 4;
  const WidgetRef widget = hold(target);
  const auto move = [widget, points](int quarters) {
    const GdkRectangle area = shown_area(widget.get());
    const auto along = [&](std::size_t axis, int size) {
      const int way = points.at(axis + 2) - points.at(axis);
      return std::clamp(points.at(axis) + way * quarters / moves_in_a_drag, 0,
                        std::max(size - 1, 0));
    };
    if (area.width > 0) {
      move_pointer(widget.get(), {area.x + along(0, area.width), area.y + along(1, area.height)});
    }
    return area.width > 0;
  };
  Gesture gesture{always([widget] { scroll_into_view(widget.get()); }), {[move]() -> std::string {
                    if (!move(0)) {
                      return out_of_reach;
                    }
                    x11::set_button(x_display(), true);
                    return {};
                  }}};
  // GTK drops all but the last move of each frame.
  for (int quarters = 1; drags && quarters <= moves_in_a_drag; ++quarters) {
    gesture.push_back(always([move, quarters] { move(quarters); }, true));
  }
  gesture.push_back(always([] { x11::set_button(x_display(), false); }));
  gesture.push_back(always(park_pointer));
  return gesture;
}

Gesture plan_file_choice(GtkWidget* target, const Input& input) {
  const WidgetRef chooser = hold(target);
  const auto name_file = [chooser, input] {
    const std::string path = chosen_file(input);
    GtkFileChooser* files = GTK_FILE_CHOOSER(chooser.get());
    if (input.action == "open" && !input.text.empty()) {
      choose_file(files, path);
      return;
    }
    choose_folder(files, take(g_path_get_dirname(path.c_str())));
    if (input.action == "save") {
      gtk_file_chooser_set_current_name(files, take(g_path_get_basename(path.c_str())).c_str());
    }
  };
  const auto accept = [chooser]() -> std::string {
    GtkWidget* button = accept_button_of(chooser.get());
    return button != nullptr ? click(button) : "it has no button that accepts";
  };
  // The chooser takes the name only once it has read the folder, and shows that after a delay.
  return {always(name_file, true), always([] {}, true), {accept}, always(park_pointer)};
}

} // namespace

Gesture plan_input(const Target& target, const Input& input) {
  if (GTK_IS_TREE_VIEW(target.widget)) {
    if (Gesture gesture = plan_row_input(GTK_TREE_VIEW(target.widget), input); !gesture.empty()) {
      return gesture;
    }
  }
  if (Gesture gesture = plan_own_input(target.widget, input); !gesture.empty()) {
    return gesture;
  }
  if (input.action.ends_with("click")) {
    return plan_click(target, x11::click_for(input.action));
  }
  if (input.action == "point" || input.action == "drag") {
    return plan_stroke(target.widget, input.numbers(), input.action == "drag");
  }
  if (input.action == "type") {
    return plan_typing(target.widget, input.text, !GTK_IS_TEXT_VIEW(target.widget));
  }
  if (input.action == "fill") {
    return plan_filling(target.widget, input.text);
  }
  if (input.action == "press" || input.action == "select-all") {
    return plan_press(target.widget, input.action == "press" ? input.text : "Ctrl+A");
  }
  if ((input.action == "open" || input.action == "save") &&
      GTK_IS_FILE_CHOOSER_DIALOG(target.widget)) {
    return plan_file_choice(target.widget, input);
  }
  if (input.action == "increase" || input.action == "decrease") {
    return plan_step(target.widget, input.action == "increase");
  }
  if (input.action == "close") {
    return {always([window = hold(target.widget)] { close_window(window.get()); })};
  }
  if (input.action == "dismiss") {
    return {always([] {
      park_pointer();
      close_menus();
    })};
  }
  return refusal("GTK's agent has no action \"" + input.action + "\" for this widget");
}

} // namespace guidart::agent::gtk
