#pragma once

#include "gtk/gtk_version.h"

/// What is known only by its look. Each text is a picture's name, or empty if there is none.
namespace guidart::agent::gtk {

/// `layout` is as for `name_picture`.
std::string name_painting(int width, int height, const std::function<void(cairo_t*)>& paint,
                          unsigned layout = 0);

/// The part that shows, of a widget with no children. GTK keeps no copy, so this has it drawn
/// again.
std::string pixels_of(GtkWidget* widget);
/// What is painted beside the text, such as line numbers.
std::string gutter_of(GtkTextView* view);

/// The theme's name for it. This one is no picture's name.
std::string icon_name_of(GtkImage* image);

/// The first icon in or under `widget`. One from a theme goes by its name, and any other by its
/// picture.
void read_icon(GtkWidget* widget, Node& node);

/// Stands for how this machine draws text.
std::string sample_rendering();

} // namespace guidart::agent::gtk
