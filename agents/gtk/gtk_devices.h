#pragma once

#include "gtk/gtk_version.h"

/// The mouse and the keyboard, as a GTK program sees them.
namespace guidart::agent::gtk {

using x11::Click;

void move_pointer(GtkWidget* widget, GdkPoint point);
/// Clicks where `widget` is exposed. Returns why it cannot, or nothing.
std::string click(GtkWidget* widget, Click kind = Click::left);

void scroll_into_view(GtkWidget* widget);
void park_pointer();

/// As `name_of_keys` writes them: "Ctrl+S", "Enter".
void press_keys(GtkWidget* window, const std::string& keys);
std::string name_of_keys(guint key, guint modifiers);
void type_text(GtkWidget* window, const std::string& text);
/// Selects all that the focused widget holds, and types over it.
void replace_text(GtkWidget* window, const std::string& text);

} // namespace guidart::agent::gtk
