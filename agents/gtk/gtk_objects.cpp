#include "gtk/gtk_version.h"

namespace guidart::agent::gtk {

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
  return (name.starts_with("Gtk") && !name.starts_with("GtkSource")) || name.starts_with("Adw") ||
         name == "GInitiallyUnowned";
}

bool is_a(GtkWidget* widget, const char* type_name) {
  const GType type = g_type_from_name(type_name);
  return type != 0 && G_TYPE_CHECK_INSTANCE_TYPE(widget, type);
}

GtkWidgetClass* gtk_class_of(GtkWidget* widget) {
  GType base = G_OBJECT_TYPE(widget);
  while (!is_gtk_class(base)) {
    base = g_type_parent(base);
  }
  return GTK_WIDGET_CLASS(g_type_class_peek(base));
}

bool has_handler(GtkWidget* widget, const char* signal) {
  const guint id = g_signal_lookup(signal, G_OBJECT_TYPE(widget));
  return id != 0 && g_signal_has_handler_pending(widget, id, 0, FALSE) != 0;
}

std::string chosen_id_of(GtkWidget* widget) {
  const std::string id = id_of(widget);
  // GtkBuilder numbers the objects that have no id, in the order of the file.
  return id.starts_with("___object_") ? "" : id;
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
  const auto [left, top, width, height] = bounds_of(widget);
  for (GdkPoint point : {GdkPoint{width / 2, height / 2}, GdkPoint{4, 4}, GdkPoint{width - 5, 4},
                         GdkPoint{4, height - 5}, GdkPoint{width - 5, height - 5}}) {
    point = {left + point.x, top + point.y};
    if (is_exposed(widget, point)) {
      return point;
    }
  }
  return std::nullopt;
}

} // namespace guidart::agent::gtk
