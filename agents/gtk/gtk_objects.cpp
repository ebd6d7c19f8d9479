#include "gtk/gtk_objects.h"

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

} // namespace

WidgetRef hold(GtkWidget* widget) { return {GTK_WIDGET(g_object_ref(widget)), g_object_unref}; }

std::uint64_t serial_of(GtkWidget* widget) {
  static const GQuark key = g_quark_from_static_string("guidart-serial");
  static gsize last = 0;
  gsize serial = GPOINTER_TO_SIZE(g_object_get_qdata(G_OBJECT(widget), key));
  if (serial == 0) {
    serial = ++last;
    g_object_set_qdata(G_OBJECT(widget), key, GSIZE_TO_POINTER(serial));
  }
  return serial;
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

std::vector<GtkWidget*> open_menus() {
  std::vector<GtkWidget*> menus;
  for (GtkWidget* holder : take(gtk_window_list_toplevels())) {
    GtkWidget* menu = gtk_bin_get_child(GTK_BIN(holder));
    if (GTK_IS_MENU(menu) && gtk_widget_get_mapped(menu) != 0) {
      menus.push_back(menu);
    }
  }
  return menus;
}

std::string take(gchar* text) {
  std::string copy = text_of(text);
  g_free(text);
  return copy;
}

std::vector<GtkWidget*> take(GList* widgets) {
  std::vector<GtkWidget*> copy;
  for (const GList* link = widgets; link != nullptr; link = link->next) {
    copy.push_back(GTK_WIDGET(link->data));
  }
  g_list_free(widgets);
  return copy;
}

bool is_gtk_class(GType type) {
  const std::string_view name = g_type_name(type);
  return (name.starts_with("Gtk") && !name.starts_with("GtkSource")) || name == "GInitiallyUnowned";
}

bool has_handler(GtkWidget* widget, const char* signal) {
  const guint id = g_signal_lookup(signal, G_OBJECT_TYPE(widget));
  return id != 0 && g_signal_has_handler_pending(widget, id, 0, FALSE) != 0;
}

GdkRectangle shown_area(GtkWidget* widget) {
  const auto whole = [](GtkWidget* part) {
    return GdkRectangle{0, 0, gtk_widget_get_allocated_width(part),
                        gtk_widget_get_allocated_height(part)};
  };
  GdkRectangle area = gtk_widget_get_mapped(widget) != 0 ? whole(widget) : GdkRectangle{};
  for (GtkWidget* outer = gtk_widget_get_parent(widget); outer != nullptr;
       outer = gtk_widget_get_parent(outer)) {
    GdkRectangle frame = whole(outer);
    gtk_widget_translate_coordinates(outer, widget, 0, 0, &frame.x, &frame.y);
    gdk_rectangle_intersect(&area, &frame, &area);
  }
  return area;
}

std::string label_in(GtkWidget* widget) {
  if (GTK_IS_LABEL(widget)) {
    // Applications pad labels with spaces to widen a menu.
    return take(g_strstrip(g_strdup(gtk_label_get_text(GTK_LABEL(widget)))));
  }
  for (GtkWidget* child : children_of(widget)) {
    if (std::string text = label_in(child); !text.empty()) {
      return text;
    }
  }
  return {};
}

std::optional<GdkPoint> exposed_point(GtkWidget* widget) {
  const int width = gtk_widget_get_allocated_width(widget);
  const int height = gtk_widget_get_allocated_height(widget);
  for (const GdkPoint point :
       {GdkPoint{width / 2, height / 2}, GdkPoint{4, 4}, GdkPoint{width - 5, 4},
        GdkPoint{4, height - 5}, GdkPoint{width - 5, height - 5}}) {
    if (is_exposed(widget, point)) {
      return point;
    }
  }
  return std::nullopt;
}

} // namespace guidart::agent::gtk
