#pragma once

#include "gtk/gtk_version.h"

/// A menu of GTK 4 is a popover made from a model. Its submenus are popovers too, or pages of a
/// stack that slide in.
namespace guidart::agent::gtk {

/// Of a GtkModelButton, whose header GTK keeps to itself.
enum class ItemRole { normal, check, radio, title };
ItemRole role_of_item(GtkWidget* item);

/// As events name the keys. Empty if it shows none.
std::string shortcut_shown_by(GtkWidget* item);
/// `accelerator` is in GTK's form: "<Control>s". Empty if it names no key.
std::string name_of_accelerator(const std::string& accelerator);

/// Whether `widget` is the stack that holds a menu's pages.
bool holds_menu_pages(GtkWidget* widget);

/// The first of that class in or under `widget`, popovers included, or null.
GtkWidget* find_in(GtkWidget* widget, const char* type_name);

} // namespace guidart::agent::gtk
