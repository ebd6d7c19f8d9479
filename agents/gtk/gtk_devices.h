#pragma once

#include "gtk/gtk_objects.h"

/// The mouse, the keyboard and the window manager, as a GTK program sees them.
namespace guidart::agent::gtk {

enum class Click { left, right, twice };
Click click_for(const std::string& action);

void move_pointer(GdkWindow* window, GdkPoint point);
void move_pointer(GtkWidget* widget, GdkPoint point);
void click_button(Click kind);
/// Presses or releases the left one.
void set_button(bool down);

/// Clicks where `widget` is exposed. Returns why it cannot, or nothing.
std::string click(GtkWidget* widget, Click kind = Click::left);

void scroll_into_view(GtkWidget* widget);

/// Takes the pointer off all windows, so that nothing is hovered and no tooltip comes up.
void park_pointer();

/// Sends a key to `window`, from where GTK routes it by focus and grabs.
void press_key(GtkWidget* window, guint key, guint modifiers = 0);
/// As `name_of_keys` writes them: "Ctrl+S", "Enter".
void press_keys(GtkWidget* window, const std::string& keys);
std::string name_of_keys(guint key, guint modifiers);
void type_text(GtkWidget* window, const std::string& text);
/// Selects all that the focused widget holds, and types over it.
void replace_text(GtkWidget* window, const std::string& text);

/// Raises `window` and gives it the keyboard.
void activate(GtkWidget* window);

/// Sends all requests to the X server. True if events are waiting to be handled.
bool flush_display();

} // namespace guidart::agent::gtk
