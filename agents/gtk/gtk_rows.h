#pragma once

#include "gtk/gtk_objects.h"

/// Tree views. Their rows are counted as they are shown, so the children of expanded ones count.
namespace guidart::agent::gtk {

/// What the cell renderers of `layout` show for one row.
std::string cells_of(GtkCellLayout* layout, GtkTreeModel* model, GtkTreeIter* row);

void read_tree_view(GtkTreeView* view, Node& node);

/// Null if there is no such row.
std::shared_ptr<GtkTreePath> shown_row(GtkTreeView* view, int number);

std::vector<GtkCellRenderer*> renderers_of(GtkCellLayout* layout);

void add_row_abilities(GtkTreeView* view, Handle handle, std::vector<Ability>& list);

} // namespace guidart::agent::gtk
