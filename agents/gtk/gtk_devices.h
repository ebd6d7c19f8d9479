#pragma once

#include "gtk/gtk_objects.h"

/// The mouse, the keyboard and the window manager, as a GTK program sees them.
namespace guidart::agent::gtk {

/// Moves the X pointer to `point` of `window` and clicks.
void click_at(GdkWindow* window, GdkPoint point);

/// Takes the pointer off all windows, so that nothing is hovered and no tooltip comes up.
void park_pointer();

/// Sends a key to `window`, from where GTK routes it by focus and grabs.
void press_key(GtkWidget* window, guint key, guint modifiers = 0);

/// Raises `window` and gives it the keyboard.
void activate(GtkWidget* window);

/// Sends all requests to the X server. True if events are waiting to be handled.
bool flush_display();

} // namespace guidart::agent::gtk
