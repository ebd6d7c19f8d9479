#include "gtk/gtk_rows.h"

#include "gtk/gtk_styles.h"
#include "loop/format_list.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

constexpr int most_rows_with_formats = 100;

bool visit_rows(GtkTreeView* view, GtkTreeIter* parent, int depth,
                const std::function<bool(GtkTreePath*, GtkTreeIter*, int)>& visit) {
  GtkTreeModel* model = gtk_tree_view_get_model(view);
  GtkTreeIter row;
  for (bool more = gtk_tree_model_iter_children(model, &row, parent) != 0; more;
       more = gtk_tree_model_iter_next(model, &row) != 0) {
    g_autoptr(GtkTreePath) path = gtk_tree_model_get_path(model, &row);
    if (!visit(path, &row, depth) || (gtk_tree_view_row_expanded(view, path) != 0 &&
                                      !visit_rows(view, &row, depth + 1, visit))) {
      return false;
    }
  }
  return true;
}

/// Calls `visit(path, iter, depth)` on each row, until it returns false.
void for_each_shown_row(GtkTreeView* view,
                        const std::function<bool(GtkTreePath*, GtkTreeIter*, int)>& visit) {
  if (gtk_tree_view_get_model(view) != nullptr) {
    visit_rows(view, nullptr, 0, visit);
  }
}

int columns_of(GtkTreeView* view) {
  return std::min(static_cast<int>(gtk_tree_view_get_n_columns(view)), most_columns);
}

GtkCellLayout* column_of(GtkTreeView* view, int column) {
  return GTK_CELL_LAYOUT(gtk_tree_view_get_column(view, column));
}

std::string heading_line_of(GtkTreeView* view) {
  std::string titles;
  for (int i = 0; i < columns_of(view) && gtk_tree_view_get_headers_visible(view) != 0; ++i) {
    GtkTreeViewColumn* column = gtk_tree_view_get_column(view, i);
    titles += i == 0 ? "" : "\t";
    titles += gtk_tree_view_column_get_visible(column) != 0
                  ? text_of(gtk_tree_view_column_get_title(column))
                  : "";
  }
  return titles;
}

/// The ability of a cell whose renderers are set to its row, or null.
const char* ability_of(GtkCellLayout* column) {
  for (GtkCellRenderer* cell : renderers_of(column)) {
    const auto mode = property_of<GtkCellRendererMode>(cell, "mode");
    if (gtk_cell_renderer_get_visible(cell) == 0 || gtk_cell_renderer_get_sensitive(cell) == 0) {
      continue;
    }
    if (GTK_IS_CELL_RENDERER_TOGGLE(cell) && gtk_cell_renderer_is_activatable(cell) != 0) {
      return "check";
    }
    if (mode == GTK_CELL_RENDERER_MODE_EDITABLE) {
      return "edit";
    }
  }
  return nullptr;
}

} // namespace

std::vector<GtkCellRenderer*> renderers_of(GtkCellLayout* layout) {
  g_autoptr(GList) cells = gtk_cell_layout_get_cells(layout);
  std::vector<GtkCellRenderer*> renderers;
  for (const GList* cell = cells; cell != nullptr; cell = cell->next) {
    renderers.push_back(GTK_CELL_RENDERER(cell->data));
  }
  return renderers;
}

std::string cells_of(GtkCellLayout* layout, GtkTreeModel* model, GtkTreeIter* row) {
  gtk_cell_area_apply_attributes(gtk_cell_layout_get_area(layout), model, row, FALSE, FALSE);
  std::string text;
  for (GtkCellRenderer* cell : renderers_of(layout)) {
    if (GTK_IS_CELL_RENDERER_TEXT(cell)) {
      text += take(property_of<gchar*>(cell, "text"));
    } else if (GTK_IS_CELL_RENDERER_TOGGLE(cell)) {
      text += property_of<gboolean>(cell, "active") != 0 ? "[x] " : "[ ] ";
    }
  }
  std::ranges::replace(text, '\n', ' ');
  return text;
}

void read_tree_view(GtkTreeView* view, Node& node) {
  GtkTreeModel* model = gtk_tree_view_get_model(view);
  const int columns = columns_of(view);
  node.role = columns > 1 ? "table" : "list";
  std::string items;
  std::string selection;
  FormatList formats;
  int rows = 0;
  for_each_shown_row(view, [&](GtkTreePath* path, GtkTreeIter* row, int depth) {
    std::string text;
    for (int i = 0; i < columns; ++i) {
      text += (i == 0 ? "" : "\t") + cells_of(column_of(view, i), model, row);
      if (rows < most_rows_with_formats) {
        formats.add(cell_place(rows, i), look_of(renderers_of(column_of(view, i))));
      }
    }
    items += (rows == 0 ? "" : "\n") + std::string(2 * static_cast<std::size_t>(depth), ' ') + text;
    if (gtk_tree_selection_path_is_selected(gtk_tree_view_get_selection(view), path) != 0) {
      selection += (selection.empty() ? "" : "\n") + text;
    }
    return ++rows < most_rows;
  });
  node.set("items", items);
  node.set("formats", formats.take());
  node.set("headers", heading_line_of(view));
  node.set("selection", selection);
  node.set("count",
           std::to_string(model != nullptr ? gtk_tree_model_iter_n_children(model, nullptr) : 0));
}

std::shared_ptr<GtkTreePath> shown_row(GtkTreeView* view, int number) {
  std::shared_ptr<GtkTreePath> row;
  for_each_shown_row(view, [&](GtkTreePath* path, GtkTreeIter*, int) {
    if (number-- == 0) {
      row.reset(gtk_tree_path_copy(path), gtk_tree_path_free);
    }
    return row == nullptr;
  });
  return row;
}

void add_row_abilities(GtkTreeView* view, Handle handle, std::vector<Ability>& list) {
  GtkTreeModel* model = gtk_tree_view_get_model(view);
  int number = 0;
  for_each_shown_row(view, [&](GtkTreePath* path, GtkTreeIter* row, int) {
    const std::string place = std::to_string(number);
    if (gtk_tree_model_iter_has_child(model, row) != 0) {
      list.push_back(
          {handle, gtk_tree_view_row_expanded(view, path) != 0 ? "collapse" : "expand", place});
    }
    for (int i = 0; i < columns_of(view); ++i) {
      cells_of(column_of(view, i), model, row);
      if (const char* kind = ability_of(column_of(view, i));
          kind != nullptr &&
          gtk_tree_view_column_get_visible(gtk_tree_view_get_column(view, i)) != 0) {
        list.push_back({handle, kind, place + "," + std::to_string(i)});
      }
    }
    return ++number < most_rows_offered;
  });
  for (int i = 0; i < columns_of(view) && gtk_tree_view_get_headers_visible(view) != 0; ++i) {
    GtkTreeViewColumn* column = gtk_tree_view_get_column(view, i);
    if (gtk_tree_view_column_get_clickable(column) != 0 &&
        gtk_tree_view_column_get_visible(column) != 0) {
      list.push_back({handle, "sort", std::to_string(i)});
    }
  }
}

} // namespace guidart::agent::gtk
