#pragma once

#include "loop/toolkit.h"

#include <gtk/gtk.h>
#include <memory>
#include <optional>
#include <unordered_map>

namespace guidart::agent::gtk {

#if GTK_MAJOR_VERSION == 4
struct GdkPoint {
  int x;
  int y;
};
#endif

/// Keeps a widget's memory valid. The widget may still have been destroyed, and is then unmapped.
using WidgetRef = std::shared_ptr<GtkWidget>;
WidgetRef hold(GtkWidget* widget);

/// What a handle stands for: a widget, or the tab of a notebook's page.
struct Target {
  GtkWidget* widget = nullptr;
  bool is_tab = false;
  /// It has no standard events, only those of the mouse and the keys.
  bool is_painted = false;
};
using Targets = std::unordered_map<Handle, Target>;

/// A number for `widget` that no other widget ever gets, even at the same address.
std::uint64_t serial_of(GtkWidget* widget);

inline GtkNotebook* notebook_of(GtkWidget* page) {
  return GTK_NOTEBOOK(gtk_widget_get_ancestor(gtk_widget_get_parent(page), GTK_TYPE_NOTEBOOK));
}

/// Frees a string or a list that GTK handed over, and returns a copy.
std::string take(gchar* text);
std::vector<GtkWidget*> take(GList* widgets);

inline std::string text_of(const gchar* text) { return text != nullptr ? text : ""; }

template <typename Value> Value property_of(gpointer object, const char* name) {
  Value value{};
  g_object_get(object, name, &value, nullptr);
  return value;
}

/// Libadwaita's count as GTK's.
bool is_gtk_class(GType type);
/// The nearest of its classes that is GTK's.
GtkWidgetClass* gtk_class_of(GtkWidget* widget);
/// For the classes that have no header, or whose library the agent does not link.
bool is_a(GtkWidget* widget, const char* type_name);

/// Whether anything is connected to `signal`, which the widget's class need not have.
bool has_handler(GtkWidget* widget, const char* signal);

/// The programmer's name for it, if there is one.
std::string chosen_id_of(GtkWidget* widget);

/// The text of the first label in or under `widget`.
std::string label_in(GtkWidget* widget);

/// A point of `widget`, in its own coordinates, where a click reaches it and not something above.
std::optional<GdkPoint> exposed_point(GtkWidget* widget);

} // namespace guidart::agent::gtk
