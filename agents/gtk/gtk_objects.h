#pragma once

#include "loop/toolkit.h"

#include <gtk/gtk.h>
#include <memory>
#include <optional>
#include <unordered_map>

namespace guidart::agent::gtk {

/// Keeps a widget's memory valid. The widget may still have been destroyed, and is then unmapped.
using WidgetRef = std::shared_ptr<GtkWidget>;
WidgetRef hold(GtkWidget* widget);

/// What a handle stands for: a widget, or the tab of a notebook's page.
struct Target {
  GtkWidget* widget = nullptr;
  bool is_tab = false;
};
using Targets = std::unordered_map<Handle, Target>;

/// A number for `widget` that no other widget ever gets, even at the same address.
std::uint64_t serial_of(GtkWidget* widget);

/// Children in layout order, those that GTK made itself included.
std::vector<GtkWidget*> children_of(GtkWidget* widget);

/// The menus that are open now. A grab does not tell: each group of windows has its own.
std::vector<GtkWidget*> open_menus();

/// Frees a string or a list that GTK handed over, and returns a copy.
std::string take(gchar* text);
std::vector<GtkWidget*> take(GList* widgets);

inline std::string text_of(const gchar* text) { return text != nullptr ? text : ""; }

/// The text of the first label in or under `widget`.
std::string label_in(GtkWidget* widget);

/// A point of `widget`, in its own coordinates, where a click reaches it and not something above.
std::optional<GdkPoint> exposed_point(GtkWidget* widget);

/// Calls `visit(path, iter, depth)` on each row that a tree view shows, until it returns false.
void for_each_shown_row(GtkTreeView* view,
                        const std::function<bool(GtkTreePath*, GtkTreeIter*, int)>& visit);

} // namespace guidart::agent::gtk
