#include "gtk/gtk_row_input.h"

#include "gtk/gtk_devices.h"
#include "gtk/gtk_rows.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

struct Cell {
  WidgetRef widget;
  std::shared_ptr<GtkTreePath> row;
  int column_number = 0;

  [[nodiscard]] GtkTreeView* view() const { return GTK_TREE_VIEW(widget.get()); }
  [[nodiscard]] GtkWidget* window() const { return window_of(widget.get()); }
  [[nodiscard]] GtkTreeViewColumn* column() const {
    return gtk_tree_view_get_column(view(), column_number);
  }
};

/// With `on_box`, on the cell's check box instead of its middle.
std::string click_cell(const Cell& cell, Click kind, bool on_box) {
  GdkRectangle area{};
  gtk_tree_view_get_cell_area(cell.view(), cell.row.get(), cell.column(), &area);
  if (!exposed_point(cell.widget.get()) || area.height == 0) {
    return out_of_reach;
  }
  int offset = 0;
  int width = std::min(area.width, bounds_of(cell.widget.get()).width);
  for (GtkCellRenderer* renderer : renderers_of(GTK_CELL_LAYOUT(cell.column()))) {
    if (on_box && GTK_IS_CELL_RENDERER_TOGGLE(renderer)) {
      gtk_tree_view_column_cell_get_position(cell.column(), renderer, &offset, &width);
    }
  }
  GdkPoint point{area.x + offset + std::min(width, area.width) / 2, area.y + area.height / 2};
  gtk_tree_view_convert_bin_window_to_widget_coords(cell.view(), point.x, point.y, &point.x,
                                                    &point.y);
  move_pointer(cell.widget.get(), point);
  x11::click_button(x_display(), kind);
  return {};
}

/// As the arrow keys would bring the cursor there.
Stage put_cursor(const Cell& cell, bool edits) {
  return {[cell, edits]() -> std::string {
    if (!exposed_point(cell.widget.get())) {
      return out_of_reach;
    }
    gtk_widget_grab_focus(cell.widget.get());
    gtk_tree_view_set_cursor(cell.view(), cell.row.get(), cell.column(), edits ? TRUE : FALSE);
    return {};
  }};
}

Stage type_into_editor(const Cell& cell, const std::string& text) {
  return {[cell, text]() -> std::string {
    if (gtk_widget_is_focus(cell.widget.get()) != 0) {
      return "the cell does not open for editing";
    }
    replace_text(cell.window(), text);
    press_keys(cell.window(), "Enter");
    return {};
  }};
}

Gesture plan_sorting(GtkTreeView* view, int number) {
  GtkTreeViewColumn* column = gtk_tree_view_get_column(view, number);
  if (column == nullptr) {
    return refusal("it has no such column");
  }
  const WidgetRef title = hold(gtk_tree_view_column_get_button(column));
  return {always([title] { scroll_into_view(title.get()); }),
          {[title] { return click(title.get()); }},
          always(park_pointer)};
}

} // namespace

Gesture plan_row_input(GtkTreeView* view, const Input& input) {
  const std::string& action = input.action;
  if (action == "sort") {
    return plan_sorting(view, input.numbers()[0]);
  }
  const bool folds = action == "expand" || action == "collapse";
  const bool clicks = action == "select" || action == "check" || action.ends_with("-click");
  if (input.text.empty() || (!folds && !clicks && action != "edit")) {
    return {};
  }
  const Cell cell{hold(GTK_WIDGET(view)), shown_row(view, input.numbers()[0]), input.numbers()[1]};
  if (cell.row == nullptr || cell.column() == nullptr) {
    return refusal("it has no such row");
  }
  const auto scroll = [cell] {
    scroll_into_view(cell.widget.get());
    gtk_tree_view_scroll_to_cell(cell.view(), cell.row.get(),
                                 cell.column_number > 0 ? cell.column() : nullptr, FALSE, 0, 0);
  };
  if (clicks) {
    return {
        always(scroll, true),
        {[cell, action] { return click_cell(cell, x11::click_for(action), action == "check"); }},
        always(park_pointer)};
  }
  if (!folds) {
    return {always(scroll, true), put_cursor(cell, true),
            type_into_editor(cell, input.text_after_numbers())};
  }
  if ((gtk_tree_view_row_expanded(view, cell.row.get()) != 0) == (action == "expand")) {
    return refusal("the row has nothing to " + action);
  }
  return {always(scroll, true), put_cursor(cell, false),
          always([cell, key = action == "expand" ? "+" : "-"] { press_keys(cell.window(), key); })};
}

} // namespace guidart::agent::gtk
