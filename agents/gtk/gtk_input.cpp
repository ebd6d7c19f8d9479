#include "gtk/gtk_input.h"

#include "gtk/gtk_devices.h"
#include "gtk/gtk_properties.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

constexpr const char* out_of_reach = "it is covered or out of view";

Stage always(std::function<void()> action, bool pause = false) {
  return {[action = std::move(action)] {
            action();
            return std::string();
          },
          pause};
}

void scroll_into_view(GtkWidget* widget) {
  for (GtkWidget* outer = gtk_widget_get_parent(widget); outer != nullptr;
       outer = gtk_widget_get_parent(outer)) {
    GdkPoint corner{};
    if (GTK_IS_VIEWPORT(outer) &&
        gtk_widget_translate_coordinates(widget, gtk_bin_get_child(GTK_BIN(outer)), 0, 0, &corner.x,
                                         &corner.y) != 0) {
      gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(outer)), corner.y,
                                corner.y + gtk_widget_get_allocated_height(widget));
      gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(outer)), corner.x,
                                corner.x + gtk_widget_get_allocated_width(widget));
    }
  }
}

void click_in(GtkWidget* widget, GdkPoint point) {
  GtkWidget* window = gtk_widget_get_toplevel(widget);
  gtk_widget_translate_coordinates(widget, window, point.x, point.y, &point.x, &point.y);
  click_at(gtk_widget_get_window(window), point);
}

std::string click(GtkWidget* widget) {
  const std::optional<GdkPoint> point = exposed_point(widget);
  if (point) {
    click_in(widget, *point);
  }
  return point ? "" : out_of_reach;
}

/// A menu taller than the screen scrolls only for the keyboard.
std::string choose_menu_item(GtkWidget* item) {
  GtkWidget* menu = gtk_widget_get_parent(item);
  if (gtk_widget_get_mapped(item) == 0 || gtk_widget_is_sensitive(item) == 0) {
    return out_of_reach;
  }
  int natural_height = 0;
  gtk_widget_get_preferred_height(menu, nullptr, &natural_height);
  if (natural_height <= gtk_widget_get_allocated_height(gtk_widget_get_toplevel(menu)) &&
      click(item).empty()) {
    return {};
  }
  gtk_menu_shell_select_item(GTK_MENU_SHELL(menu), item);
  press_key(gtk_widget_get_toplevel(menu), GDK_KEY_Return);
  return {};
}

/// The part of a widget that takes the click.
GtkWidget* click_area(const Target& target) {
  if (target.is_tab) {
    return gtk_notebook_get_tab_label(GTK_NOTEBOOK(gtk_widget_get_parent(target.widget)),
                                      target.widget);
  }
  return GTK_IS_EXPANDER(target.widget) ? gtk_expander_get_label_widget(GTK_EXPANDER(target.widget))
                                        : target.widget;
}

Gesture plan_click(const Target& target) {
  if (click_area(target) == nullptr) {
    return refusal(out_of_reach);
  }
  const WidgetRef widget = hold(click_area(target));
  Gesture gesture{always([widget] { scroll_into_view(widget.get()); }), {[widget] {
                    return GTK_IS_MENU_ITEM(widget.get()) ? choose_menu_item(widget.get())
                                                          : click(widget.get());
                  }}};
  if (menu_of(widget.get()) == nullptr) {
    gesture.push_back(always(park_pointer));
  }
  return gesture;
}

/// Focus comes as it does by the Tab key: a click would move the caret or a slider's handle.
Gesture plan_keys(GtkWidget* target, std::function<void(GtkWidget* window)> keys) {
  const WidgetRef widget =
      hold(GTK_IS_COMBO_BOX(target) ? gtk_bin_get_child(GTK_BIN(target)) : target);
  return {always([widget] { scroll_into_view(widget.get()); }),
          {[widget, keys = std::move(keys)]() -> std::string {
            if (!exposed_point(widget.get())) {
              return out_of_reach;
            }
            gtk_widget_grab_focus(widget.get());
            if (gtk_widget_is_focus(widget.get()) == 0) {
              return "it does not take the keyboard";
            }
            keys(gtk_widget_get_toplevel(widget.get()));
            return {};
          }}};
}

Gesture plan_typing(GtkWidget* target, const std::string& text) {
  return plan_keys(target, [text, replace = !GTK_IS_TEXT_VIEW(target)](GtkWidget* window) {
    if (replace) {
      press_key(window, GDK_KEY_a, GDK_CONTROL_MASK);
    }
    for (const char* rest = text.c_str(); *rest != '\0'; rest = g_utf8_next_char(rest)) {
      press_key(window,
                *rest == '\n' ? GDK_KEY_Return : gdk_unicode_to_keyval(g_utf8_get_char(rest)));
    }
  });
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

Gesture plan_choice(GtkWidget* target, std::size_t row) {
  const WidgetRef combo = hold(target);
  const auto open = [combo]() -> std::string {
    if (!exposed_point(combo.get())) {
      return out_of_reach;
    }
    // The middle of an editable box is its text; the arrow is at the end.
    click_in(combo.get(), {gtk_widget_get_allocated_width(combo.get()) - 8,
                           gtk_widget_get_allocated_height(combo.get()) / 2});
    return {};
  };
  const auto choose = [row]() -> std::string {
    if (open_menus().empty()) {
      return "its list did not open";
    }
    GtkWidget* menu = open_menus().front();
    const auto items = take(gtk_container_get_children(GTK_CONTAINER(menu)));
    if (row >= items.size() || GTK_IS_SEPARATOR_MENU_ITEM(items[row]) ||
        menu_of(items[row]) != nullptr || gtk_widget_is_sensitive(items[row]) == 0) {
      gtk_menu_shell_cancel(GTK_MENU_SHELL(menu));
      return "the item cannot be chosen";
    }
    gtk_menu_shell_select_item(GTK_MENU_SHELL(menu), items[row]);
    press_key(gtk_widget_get_toplevel(menu), GDK_KEY_Return);
    return {};
  };
  return {always([combo] { scroll_into_view(combo.get()); }),
          {open, true},
          {choose},
          always(park_pointer)};
}

Gesture plan_row_click(GtkWidget* target, std::size_t wanted) {
  std::shared_ptr<GtkTreePath> row;
  for_each_shown_row(GTK_TREE_VIEW(target), [&](GtkTreePath* path, GtkTreeIter*, int) {
    if (wanted-- == 0) {
      row.reset(gtk_tree_path_copy(path), gtk_tree_path_free);
    }
    return row == nullptr;
  });
  if (row == nullptr) {
    return refusal("it has no such row");
  }
  const WidgetRef widget = hold(target);
  const auto scroll = [widget, row] {
    scroll_into_view(widget.get());
    gtk_tree_view_scroll_to_cell(GTK_TREE_VIEW(widget.get()), row.get(), nullptr, FALSE, 0, 0);
  };
  const auto click_row = [widget, row]() -> std::string {
    GtkTreeView* view = GTK_TREE_VIEW(widget.get());
    GdkRectangle cell{};
    gtk_tree_view_get_cell_area(view, row.get(), gtk_tree_view_get_column(view, 0), &cell);
    if (!exposed_point(widget.get()) || cell.height == 0) {
      return out_of_reach;
    }
    const int width = std::min(cell.width, gtk_widget_get_allocated_width(widget.get()));
    click_at(gtk_tree_view_get_bin_window(view), {cell.x + width / 2, cell.y + cell.height / 2});
    return {};
  };
  return {always(scroll, true), {click_row}, always(park_pointer)};
}

void close_menus() {
  park_pointer();
  if (const std::vector<GtkWidget*> menus = open_menus(); !menus.empty()) {
    GtkMenuShell* outermost = GTK_MENU_SHELL(menus.front());
    while (GtkWidget* parent = gtk_menu_shell_get_parent_shell(outermost)) {
      outermost = GTK_MENU_SHELL(parent);
    }
    gtk_menu_shell_deactivate(outermost);
  }
}

void close_window(GtkWidget* window) {
  if (GTK_IS_WINDOW(window)) {
    gtk_window_close(GTK_WINDOW(window));
  } else {
    press_key(gtk_widget_get_toplevel(window), GDK_KEY_Escape);
  }
}

} // namespace

Gesture plan_input(const Target& target, const Input& input) {
  if (input.action == "click") {
    return plan_click(target);
  }
  if (input.action == "type") {
    return plan_typing(target.widget, input.text);
  }
  if (input.action == "increase" || input.action == "decrease") {
    return plan_step(target.widget, input.action == "increase");
  }
  if (input.action == "select" && GTK_IS_COMBO_BOX(target.widget)) {
    return plan_choice(target.widget, std::stoul(input.text));
  }
  if (input.action == "select" && GTK_IS_TREE_VIEW(target.widget)) {
    return plan_row_click(target.widget, std::stoul(input.text));
  }
  if (input.action == "close") {
    return {always([window = hold(target.widget)] { close_window(window.get()); })};
  }
  if (input.action == "dismiss") {
    return {always(close_menus)};
  }
  return refusal("GTK's agent has no action \"" + input.action + "\" for this widget");
}

} // namespace guidart::agent::gtk
