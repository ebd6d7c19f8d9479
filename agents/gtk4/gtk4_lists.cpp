#include "gtk4/gtk4_lists.h"

#include "gtk/gtk_pixels.h"
#include "gtk/gtk_styles.h"
#include "gtk4/gtk4_menus.h"
#include "loop/format_list.h"

#include <algorithm>
#include <utility>

namespace guidart::agent::gtk {
namespace {

constexpr std::size_t most_rows_with_buttons = 2;
constexpr int most_list_rows_with_formats = 100;

/// Calls `visit` on `widget` and, where that returns true, on its visible children.
void walk(GtkWidget* widget, const std::function<bool(GtkWidget*)>& visit) {
  if (gtk_widget_get_visible(widget) != 0 && visit(widget)) {
    for (GtkWidget* child : children_of(widget)) {
      walk(child, visit);
    }
  }
}

std::string text_in(GtkWidget* cell) {
  std::string text;
  walk(cell, [&](GtkWidget* part) {
    const std::string own =
        GTK_IS_LABEL(part) || GTK_IS_EDITABLE(part) || is_a(part, "GtkInscription")
            ? (GTK_IS_LABEL(part) ? label_in(part) : take(property_of<gchar*>(part, "text")))
        : GTK_IS_CHECK_BUTTON(part) || GTK_IS_SWITCH(part)
            ? (property_of<gboolean>(part, "active") != 0 ? "[x]" : "[ ]")
            : "";
    text += (text.empty() || own.empty() ? "" : " ") + own;
    return !GTK_IS_EDITABLE(part);
  });
  std::ranges::replace(text, '\n', ' ');
  return text;
}

std::string look_of_cell(GtkWidget* cell) {
  std::string words;
  walk(cell, [&](GtkWidget* part) {
    if (Node image; read_image(part, image) && !image.properties.empty()) {
      add_word(words, "icon " + image.properties.front().second);
    } else if (GTK_IS_LABEL(part)) {
      const std::string formats = formats_of(GTK_LABEL(part));
      // The row's own colour says only whether it is selected.
      const Look own = look_of(part);
      const Look usual = look_of(cell);
      add_word(words, formats, !formats.empty() && formats.find('\n') == std::string::npos);
      add_word(words, own.font, own.font != usual.font);
      add_word(words, own.colour, own.colour != usual.colour);
    }
    return true;
  });
  return words;
}

GtkTreeListRow* tree_row_in(GtkWidget* cell) {
  GtkWidget* expander = find_in(cell, "GtkTreeExpander");
  return expander != nullptr ? gtk_tree_expander_get_list_row(GTK_TREE_EXPANDER(expander))
                             : nullptr;
}

std::string name_of_item(GtkDropDown* combo, GObject* item) {
  g_auto(GValue) value = G_VALUE_INIT;
  if (GtkExpression* expression = gtk_drop_down_get_expression(combo);
      expression != nullptr && gtk_expression_evaluate(expression, item, &value) != 0) {
    return text_of(g_value_get_string(&value));
  }
  // With a factory of its own, the items' texts exist only while the list is open.
  for (const char* name : {"string", "label", "title", "name"}) {
    const GParamSpec* spec = g_object_class_find_property(G_OBJECT_GET_CLASS(item), name);
    if (spec != nullptr && spec->value_type == G_TYPE_STRING) {
      return take(property_of<gchar*>(item, name));
    }
  }
  return "item";
}

int length_of(GtkWidget* view) {
  g_autoptr(GListModel) model = property_of<GListModel*>(view, "model");
  return model != nullptr ? static_cast<int>(g_list_model_get_n_items(model)) : 0;
}

} // namespace

bool is_list_view(GtkWidget* widget) {
  return GTK_IS_LIST_BASE(widget) || GTK_IS_COLUMN_VIEW(widget);
}

void read_list_view(GtkWidget* view, Node& node) {
  node.role = GTK_IS_COLUMN_VIEW(view) ? "table" : "list";
  std::string items;
  std::string selection;
  FormatList formats;
  for (int number = 0; GtkWidget * row : rows_of(view)) {
    std::string text;
    for (int column = 0; GtkWidget * cell : cells_of(view, row)) {
      text += (column == 0 ? "" : "\t") + text_in(cell);
      if (number < most_list_rows_with_formats) {
        formats.add(cell_place(number, column), look_of_cell(cell));
      }
      ++column;
    }
    GtkTreeListRow* tree_row = tree_row_in(row);
    const std::size_t depth = tree_row != nullptr ? gtk_tree_list_row_get_depth(tree_row) : 0;
    items += (number++ == 0 ? "" : "\n") + std::string(2 * depth, ' ') + text;
    if ((gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED) != 0) {
      selection += (selection.empty() ? "" : "\n") + text;
    }
  }
  std::string headers;
  for (bool is_first = true; GtkWidget * title : titles_of(view)) {
    headers += (std::exchange(is_first, false) ? "" : "\t") + label_in(title);
  }
  node.set("items", items);
  node.set("formats", formats.take());
  node.set("headers", headers);
  node.set("selection", selection);
  node.set("count", std::to_string(length_of(view)));
}

void read_drop_down(GtkDropDown* combo, Node& node) {
  node.role = "combo box";
  const int count = length_of(GTK_WIDGET(combo));
  std::string items;
  for (int i = 0; i < std::min(count, most_rows); ++i) {
    g_autoptr(GObject) item =
        g_list_model_get_object(gtk_drop_down_get_model(combo), static_cast<guint>(i));
    items += (i == 0 ? "" : "\n") + name_of_item(combo, item);
  }
  node.set("items", items);
  node.set("count", std::to_string(count));
  if (gtk_drop_down_get_selected_item(combo) != nullptr) {
    GtkWidget* faces = find_in(GTK_WIDGET(combo), "GtkStack");
    node.set("value", text_in(gtk_stack_get_visible_child(GTK_STACK(faces))));
  }
}

std::vector<GtkWidget*> rows_of(GtkWidget* view) {
  std::vector<GtkWidget*> rows = children_of(find_in(view, "GtkListBase"));
  std::erase_if(rows, [](GtkWidget* child) {
    return !is_a(child, "GtkListItemWidget") && !is_a(child, "GtkColumnViewRowWidget");
  });
  rows.resize(std::min<std::size_t>(rows.size(), most_rows));
  return rows;
}

std::vector<GtkWidget*> cells_of(GtkWidget* view, GtkWidget* row) {
  return GTK_IS_COLUMN_VIEW(view) ? children_of(row) : std::vector{row};
}

std::vector<GtkWidget*> titles_of(GtkWidget* view) {
  return children_of(GTK_IS_COLUMN_VIEW(view) ? gtk_widget_get_first_child(view) : nullptr);
}

GtkWidget* part_for(GtkWidget* cell, const std::string& action) {
  if (GtkTreeListRow* row = tree_row_in(cell); action == "expand" || action == "collapse") {
    return row != nullptr && gtk_tree_list_row_is_expandable(row) != 0 &&
                   (gtk_tree_list_row_get_expanded(row) == 0) == (action == "expand")
               ? find_in(find_in(cell, "GtkTreeExpander"), "GtkBuiltinIcon")
               : nullptr;
  }
  GtkWidget* found = nullptr;
  walk(cell, [&](GtkWidget* part) {
    if (found == nullptr && gtk_widget_is_sensitive(part) != 0 &&
        (action == "check"
             ? GTK_IS_CHECK_BUTTON(part) || GTK_IS_SWITCH(part)
             : GTK_IS_EDITABLE(part) && gtk_editable_get_editable(GTK_EDITABLE(part)) != 0)) {
      found = part;
    }
    return found == nullptr;
  });
  return found;
}

std::vector<GtkWidget*> buttons_in_rows(GtkWidget* view) {
  std::vector<GtkWidget*> rows = rows_of(view);
  rows.resize(std::min(rows.size(), most_rows_with_buttons));
  std::vector<GtkWidget*> buttons;
  for (GtkWidget* row : rows) {
    walk(row, [&](GtkWidget* part) {
      const bool is_button = GTK_IS_BUTTON(part) || GTK_IS_MENU_BUTTON(part);
      if (is_button) {
        buttons.push_back(part);
      }
      return !is_button && !GTK_IS_EDITABLE(part);
    });
  }
  return buttons;
}

} // namespace guidart::agent::gtk
