#pragma once

#include "gtk/gtk_objects.h"

/// What is known only by its look. Each text is a picture's name, or empty if there is none.
namespace guidart::agent::gtk {

/// Whether a widget with no role draws something of its own, or takes clicks.
bool is_canvas(GtkWidget* widget);

/// The part that shows, of a widget with no children. GTK keeps no copy, so this has it drawn
/// again.
std::string pixels_of(GtkWidget* widget);

/// `pixbuf` may be null.
std::string image_of(GdkPixbuf* pixbuf);

/// The first icon in or under `widget`. One from a theme goes by its name, and any other by its
/// picture.
void read_icon(GtkWidget* widget, Node& node);

/// Stands for how this machine draws text.
std::string sample_rendering();

} // namespace guidart::agent::gtk
