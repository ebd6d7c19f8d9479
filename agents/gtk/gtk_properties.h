#pragma once

#include "gtk/gtk_version.h"

namespace guidart::agent::gtk {

/// Gives `node` the role and the properties of `widget`. A widget that only lays out others gets
/// no role. Returns false if its children are parts of it and not widgets in their own right.
bool read_widget(GtkWidget* widget, Node& node);

/// The label, the icon and the action of a button or a menu item.
void read_command(GtkWidget* widget, Node& node);
void read_entry(GtkWidget* entry, Node& node);
/// False unless it is a button for a font or a colour.
bool read_chosen_value(GtkWidget* button, Node& node);

} // namespace guidart::agent::gtk
