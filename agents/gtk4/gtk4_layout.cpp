#include "gtk/gtk_version.h"

#include <algorithm>
#include <cmath>

namespace guidart::agent::gtk {
namespace {

GdkRectangle bounds_in(GtkWidget* widget, GtkWidget* other) {
  graphene_rect_t bounds{};
  if (gtk_widget_compute_bounds(widget, other, &bounds) == 0) {
    return {};
  }
  return {static_cast<int>(bounds.origin.x), static_cast<int>(bounds.origin.y),
          static_cast<int>(bounds.size.width), static_cast<int>(bounds.size.height)};
}

} // namespace

std::vector<GtkWidget*> children_of(GtkWidget* widget) {
  std::vector<GtkWidget*> children;
  for (GtkWidget* child = widget != nullptr ? gtk_widget_get_first_child(widget) : nullptr;
       child != nullptr; child = gtk_widget_get_next_sibling(child)) {
    // Popovers and tooltips have a surface of their own.
    if (!GTK_IS_NATIVE(child)) {
      children.push_back(child);
    }
  }
  if (GTK_IS_GRID(widget)) {
    std::ranges::stable_sort(children, {}, [widget](GtkWidget* child) {
      std::pair<int, int> cell;
      gtk_grid_query_child(GTK_GRID(widget), child, &cell.second, &cell.first, nullptr, nullptr);
      return cell;
    });
  }
  return children;
}

std::vector<GridCells<GtkWidget>> cells_in(GtkWidget* container) {
  std::vector<GridCells<GtkWidget>> grid;
  for (GtkWidget* child = GTK_IS_GRID(container) ? gtk_widget_get_first_child(container) : nullptr;
       child != nullptr; child = gtk_widget_get_next_sibling(child)) {
    if (gtk_widget_should_layout(child) != 0) {
      auto& cells = grid.emplace_back(GridCells<GtkWidget>{child});
      gtk_grid_query_child(GTK_GRID(container), child, &cells.column, &cells.row, &cells.columns,
                           &cells.rows);
    }
  }
  return grid;
}

GtkWidget* content_of(GtkWidget* holder) {
  g_autoptr(GtkWidget) content = property_of<GtkWidget*>(holder, "child");
  return content;
}

GtkWidget* window_of(GtkWidget* widget) {
  GtkRoot* root = gtk_widget_get_root(widget);
  return root != nullptr ? GTK_WIDGET(root) : widget;
}

GdkRectangle bounds_of(GtkWidget* widget) { return bounds_in(widget, widget); }

bool translate(GtkWidget* from, GtkWidget* to, GdkPoint& point) {
  graphene_point_t moved{static_cast<float>(point.x), static_cast<float>(point.y)};
  const bool is_related = gtk_widget_compute_point(from, to, &moved, &moved) != 0;
  if (is_related) {
    point = {static_cast<int>(std::lround(moved.x)), static_cast<int>(std::lround(moved.y))};
  }
  return is_related;
}

GdkRectangle shown_area(GtkWidget* widget) {
  GdkRectangle area{};
  if (gtk_widget_get_mapped(widget) != 0) {
    area = {0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
  }
  for (GtkWidget* outer = widget; outer != nullptr && !GTK_IS_NATIVE(outer);) {
    outer = gtk_widget_get_parent(outer);
    const GdkRectangle frame = outer != nullptr ? bounds_in(outer, widget) : area;
    gdk_rectangle_intersect(&area, &frame, &area);
  }
  return area;
}

bool is_exposed(GtkWidget* widget, GdkPoint point) {
  GtkWidget* surface = GTK_WIDGET(gtk_widget_get_native(widget));
  if (gtk_widget_get_mapped(widget) == 0 || !translate(widget, surface, point)) {
    return false;
  }
  GtkWidget* hit = gtk_widget_pick(surface, point.x, point.y, GTK_PICK_INSENSITIVE);
  // One that lets clicks through, as the switch of a row may, is reached by way of what holds it.
  return hit != nullptr &&
         (hit == widget || gtk_widget_is_ancestor(hit, widget) != 0 ||
          (gtk_widget_get_can_target(widget) == 0 && gtk_widget_is_ancestor(widget, hit) != 0));
}

} // namespace guidart::agent::gtk
