#include "gtk/gtk_devices.h"
#include "gtk4/gtk4_lists.h"
#include "gtk4/gtk4_menus.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

constexpr const char* no_such_row = "it has no such row";

GtkWidget* nth(const std::vector<GtkWidget*>& widgets, int number) {
  return number < std::ssize(widgets) ? widgets[static_cast<std::size_t>(number)] : nullptr;
}

Gesture plan_choice(GtkWidget* target, int row) {
  const WidgetRef combo = hold(target);
  const auto choose = [combo, row]() -> std::string {
    GtkWidget* popover = find_in(combo.get(), "GtkPopover");
    if (gtk_widget_get_mapped(popover) == 0) {
      return "its list did not open";
    }
    // The row may have no widget yet. This is what a click on it does.
    if (GTK_IS_DROP_DOWN(combo.get())) {
      GtkWidget* list = find_in(popover, "GtkListView");
      gtk_widget_activate_action(list, "list.select-item", "(ubb)", row, FALSE, FALSE);
      gtk_widget_activate_action(list, "list.activate-item", "u", row);
    } else {
      gtk_combo_box_popdown(GTK_COMBO_BOX(combo.get()));
      gtk_combo_box_set_active(GTK_COMBO_BOX(combo.get()), row);
    }
    return {};
  };
  return {always([combo] { scroll_into_view(combo.get()); }),
          {[combo] { return click(find_in(combo.get(), "GtkToggleButton")); }},
          {choose},
          always(park_pointer)};
}

void type_into_cell(GtkWidget* field, const std::string& text) {
  if (GTK_IS_EDITABLE_LABEL(field)) {
    gtk_editable_label_start_editing(GTK_EDITABLE_LABEL(field));
  }
  give_focus(field);
  replace_text(window_of(field), text);
  press_keys(window_of(field), "Enter");
}

/// A row is clicked on its label, since its middle may be a button or a field.
GtkWidget* part_to_click(GtkWidget* view, GtkWidget* row, const Input& input) {
  GtkWidget* cell = nth(cells_of(view, row), input.numbers()[1]);
  if (input.action == "expand" || input.action == "collapse") {
    return part_for(row, input.action);
  }
  if (cell == nullptr || input.action == "check" || input.action == "edit") {
    return cell != nullptr ? part_for(cell, input.action) : nullptr;
  }
  GtkWidget* label = find_in(cell, "GtkLabel");
  return label != nullptr && gtk_widget_get_mapped(label) != 0 ? label : cell;
}

Gesture plan_list_input(GtkWidget* view, const Input& input) {
  const bool sorts = input.action == "sort";
  GtkWidget* line = nth(sorts ? titles_of(view) : rows_of(view), input.numbers()[0]);
  if (line == nullptr) {
    return refusal(no_such_row);
  }
  const auto scroll = [view = hold(view), line = hold(line), sorts] {
    scroll_into_view(view.get());
    if (!sorts) {
      gtk_widget_activate_action(line.get(), "listitem.scroll-to", nullptr);
    }
  };
  const auto act = [view = hold(view), line = hold(line), sorts, input]() -> std::string {
    GtkWidget* part = sorts ? line.get() : part_to_click(view.get(), line.get(), input);
    if (part == nullptr) {
      return "the row has nothing to " + input.action;
    }
    if (input.action != "edit") {
      return click(part, x11::click_for(input.action));
    }
    type_into_cell(part, input.text_after_numbers());
    return {};
  };
  return {always(scroll, true), {act}, always(park_pointer)};
}

} // namespace

std::string choose_menu_item(GtkWidget* item) { return click(item); }

Gesture plan_approach(GtkWidget* widget) {
  // A button in a menu may have left it open, and the menu would swallow the next click.
  const std::vector<GtkWidget*> menus = open_menus();
  const bool is_in_the_way = !menus.empty() && is_subordinate(menus.back()) &&
                             gtk_widget_get_ancestor(widget, GTK_TYPE_POPOVER) == nullptr &&
                             !GTK_IS_POPOVER(widget);
  return is_in_the_way ? Gesture{always(close_menus, true)} : Gesture{};
}

Gesture plan_own_input(GtkWidget* widget, const Input& input) {
  constexpr std::array row_actions{"select",   "right-click", "double-click", "expand",
                                   "collapse", "check",       "edit",         "sort"};
  if (input.action == "select" && (GTK_IS_DROP_DOWN(widget) || GTK_IS_COMBO_BOX(widget))) {
    return plan_choice(widget, input.numbers()[0]);
  }
  return is_list_view(widget) && !input.text.empty() &&
                 std::ranges::count(row_actions, input.action) > 0
             ? plan_list_input(widget, input)
             : Gesture{};
}

} // namespace guidart::agent::gtk
