#include "gtk/gtk_version.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

bool holds_point(GtkWidget* widget, GtkWidget* window, GdkPoint in_window) {
  GdkPoint point{};
  return gtk_widget_get_mapped(widget) != 0 &&
         gtk_widget_translate_coordinates(window, widget, in_window.x, in_window.y, &point.x,
                                          &point.y) != 0 &&
         point.x >= 0 && point.y >= 0 && point.x < gtk_widget_get_allocated_width(widget) &&
         point.y < gtk_widget_get_allocated_height(widget);
}

/// Only these containers let their children overlap. Later children lie on top.
bool is_covered(GtkWidget* child, GtkWidget* window, GdkPoint point) {
  GtkWidget* parent = gtk_widget_get_parent(child);
  if (!GTK_IS_FIXED(parent) && !GTK_IS_LAYOUT(parent) && !GTK_IS_OVERLAY(parent)) {
    return false;
  }
  bool above = false;
  for (GtkWidget* sibling : children_of(parent)) {
    const bool lets_through =
        GTK_IS_OVERLAY(parent) && above &&
        gtk_overlay_get_overlay_pass_through(GTK_OVERLAY(parent), sibling) != 0;
    if (above && !lets_through && holds_point(sibling, window, point)) {
      return true;
    }
    above |= sibling == child;
  }
  return false;
}

} // namespace

bool is_exposed(GtkWidget* widget, GdkPoint own) {
  GtkWidget* window = gtk_widget_get_toplevel(widget);
  GdkPoint point{};
  if (gtk_widget_translate_coordinates(widget, window, own.x, own.y, &point.x, &point.y) == 0) {
    return false;
  }
  for (GtkWidget* outer = widget; outer != window; outer = gtk_widget_get_parent(outer)) {
    if (!holds_point(outer, window, point) || is_covered(outer, window, point)) {
      return false;
    }
  }
  return holds_point(window, window, point);
}

std::vector<GtkWidget*> children_of(GtkWidget* widget) {
  std::vector<GtkWidget*> children;
  if (GTK_IS_CONTAINER(widget)) {
    gtk_container_forall(
        GTK_CONTAINER(widget),
        [](GtkWidget* child, gpointer list) {
          static_cast<std::vector<GtkWidget*>*>(list)->push_back(child);
        },
        &children);
  }
  if (GTK_IS_GRID(widget)) {
    std::ranges::stable_sort(children, {}, [widget](GtkWidget* child) {
      std::pair<int, int> cell;
      gtk_container_child_get(GTK_CONTAINER(widget), child, "top-attach", &cell.first,
                              "left-attach", &cell.second, nullptr);
      return cell;
    });
  }
  return children;
}

GdkRectangle shown_area(GtkWidget* widget) {
  GdkRectangle area = gtk_widget_get_mapped(widget) != 0 ? bounds_of(widget) : GdkRectangle{};
  for (GtkWidget* outer = gtk_widget_get_parent(widget); outer != nullptr;
       outer = gtk_widget_get_parent(outer)) {
    GdkRectangle frame = bounds_of(outer);
    gtk_widget_translate_coordinates(outer, widget, 0, 0, &frame.x, &frame.y);
    gdk_rectangle_intersect(&area, &frame, &area);
  }
  return area;
}

std::vector<GridCells<GtkWidget>> cells_in(GtkWidget* container) {
  std::vector<GridCells<GtkWidget>> grid;
  const bool is_table = is_a(container, "GtkTable");
  if (!is_table && !GTK_IS_GRID(container)) {
    return grid;
  }
  for (GtkWidget* child : take(gtk_container_get_children(GTK_CONTAINER(container)))) {
    if (gtk_widget_get_visible(child) != 0) {
      auto& cells = grid.emplace_back(GridCells<GtkWidget>{child});
      gtk_container_child_get(GTK_CONTAINER(container), child, "left-attach", &cells.column,
                              "top-attach", &cells.row, is_table ? "right-attach" : "width",
                              &cells.columns, is_table ? "bottom-attach" : "height", &cells.rows,
                              nullptr);
      cells.columns -= is_table ? cells.column : 0;
      cells.rows -= is_table ? cells.row : 0;
    }
  }
  return grid;
}

GtkWidget* content_of(GtkWidget* holder) { return gtk_bin_get_child(GTK_BIN(holder)); }

GtkWidget* window_of(GtkWidget* widget) { return gtk_widget_get_toplevel(widget); }

GdkRectangle bounds_of(GtkWidget* widget) {
  return {0, 0, gtk_widget_get_allocated_width(widget), gtk_widget_get_allocated_height(widget)};
}

bool translate(GtkWidget* from, GtkWidget* to, GdkPoint& point) {
  return gtk_widget_translate_coordinates(from, to, point.x, point.y, &point.x, &point.y) != 0;
}

} // namespace guidart::agent::gtk
