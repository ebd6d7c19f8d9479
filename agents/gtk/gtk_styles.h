#pragma once

#include "gtk/gtk_version.h"

/// Fonts and colours, in words.
namespace guidart::agent::gtk {

/// These add to a list of words. Of a font, only the parts that are set.
void add_colour(std::string& words, const char* what, const GdkRGBA* colour);
void add_font(std::string& words, const PangoFontDescription* font);
void add_scale(std::string& words, double scale);

/// How it differs from its window, or a dialog from the window that it belongs to. Only a window
/// of its own has all, so that a change to the whole application shows once.
std::string style_of(GtkWidget* widget);

/// The `formats` property.
std::string formats_of(GtkTextBuffer* buffer);
std::string formats_of(GtkLabel* label);

/// How a cell differs from a plain one. Its renderers must be set to its row.
std::string look_of(const std::vector<GtkCellRenderer*>& renderers);

/// How it shows its text, where that is not GTK's usual way.
std::string display_of(GtkTextView* view);

} // namespace guidart::agent::gtk
