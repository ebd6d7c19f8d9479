#pragma once

#include "gtk/gtk_version.h"

/// List, grid and column views, and drop-downs. A view has widgets for only some 200 rows around
/// those that show, and those are its `items`.
namespace guidart::agent::gtk {

bool is_list_view(GtkWidget* widget);
void read_list_view(GtkWidget* view, Node& node);
void read_drop_down(GtkDropDown* combo, Node& node);

std::vector<GtkWidget*> rows_of(GtkWidget* view);
/// A row of a list or a grid is its only cell.
std::vector<GtkWidget*> cells_of(GtkWidget* view, GtkWidget* row);
std::vector<GtkWidget*> titles_of(GtkWidget* view);

/// What takes a cell's `check`, `edit`, `expand` or `collapse`, or null.
GtkWidget* part_for(GtkWidget* cell, const std::string& action);
/// The buttons of the first rows, which are widgets in their own right.
std::vector<GtkWidget*> buttons_in_rows(GtkWidget* view);

} // namespace guidart::agent::gtk
