#pragma once

#include "gtk/gtk_objects.h"

namespace guidart::agent::gtk {

/// Gives `node` the role and the properties of `widget`. A widget that only lays out others gets
/// no role. Returns false if its children are parts of it and not widgets in their own right.
bool read_widget(GtkWidget* widget, Node& node);

/// The menu that a click on `widget` opens, or null.
GtkWidget* menu_of(GtkWidget* widget);

} // namespace guidart::agent::gtk
