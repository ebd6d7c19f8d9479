#pragma once

#include "gtk/gtk_version.h"

namespace guidart::agent::gtk {

/// GTK's own choosers show the machine's files and printers, which are not the application's state.
bool is_stock_chooser(GtkWidget* window);

/// "open", "save" or "folder".
const char* action_of(GtkFileChooser* chooser);
/// Those of its filter, as "*.txt *.md".
std::string patterns_of(GtkFileChooser* chooser);
/// Null if it has none.
GtkWidget* accept_button_of(GtkWidget* chooser);

/// The `chooser` property. Empty unless `window` is a file chooser, and shows.
std::string request_of(GtkWidget* window);

} // namespace guidart::agent::gtk
