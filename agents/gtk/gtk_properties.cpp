#include "gtk/gtk_properties.h"

#include "gtk/gtk_pixels.h"
#include "gtk/gtk_rows.h"
#include "gtk/gtk_styles.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>

namespace guidart::agent::gtk {
namespace {

std::string number(double value) {
  std::array<char, G_ASCII_DTOSTR_BUF_SIZE> text{};
  return g_ascii_formatd(text.data(), text.size(), "%.6g", value);
}

void read_range(GtkAdjustment* range, const char* role, Node& node) {
  node.role = role;
  node.set("value", number(gtk_adjustment_get_value(range)));
  node.set("range", number(gtk_adjustment_get_lower(range)) + " to " +
                        number(gtk_adjustment_get_upper(range)));
}

void read_combo_box(GtkComboBox* combo, Node& node) {
  node.role = "combo box";
  GtkTreeModel* model = gtk_combo_box_get_model(combo);
  const int count = model != nullptr ? gtk_tree_model_iter_n_children(model, nullptr) : 0;
  std::string items;
  GtkTreeIter row;
  for (int i = 0; i < std::min(count, most_rows); ++i) {
    gtk_tree_model_iter_nth_child(model, &row, nullptr, i);
    items += (i == 0 ? "" : "\n") + cells_of(GTK_CELL_LAYOUT(combo), model, &row);
  }
  node.set("items", items);
  node.set("count", std::to_string(count));
  const bool editable = gtk_combo_box_get_has_entry(combo) != 0;
  node.flag("editable", editable);
  if (editable) {
    node.set("value", take(property_of<gchar*>(content_of(GTK_WIDGET(combo)), "text")));
  } else if (gtk_combo_box_get_active_iter(combo, &row) != 0) {
    node.set("value", cells_of(GTK_CELL_LAYOUT(combo), model, &row));
  }
}

void read_text_view(GtkTextView* view, Node& node) {
  node.role = "text area";
  GtkTextBuffer* buffer = gtk_text_view_get_buffer(view);
  GtkTextIter start;
  GtkTextIter end;
  gtk_text_buffer_get_bounds(buffer, &start, &end);
  node.set("text", take(gtk_text_iter_get_visible_text(&start, &end)));
  if (gtk_text_buffer_get_selection_bounds(buffer, &start, &end) != 0) {
    node.set("selection", take(gtk_text_iter_get_visible_text(&start, &end)));
  }
  node.set("formats", formats_of(buffer));
  node.set("display", display_of(view));
  node.set("pixels", gutter_of(view));
  node.set("cursor", std::to_string(property_of<int>(buffer, "cursor-position")));
  node.flag("editable", gtk_text_view_get_editable(view) != 0);
  node.flag("wraps", gtk_text_view_get_wrap_mode(view) != GTK_WRAP_NONE);
  node.set("font", take(pango_font_description_to_string(pango_context_get_font_description(
                       gtk_widget_get_pango_context(GTK_WIDGET(view))))));
}

/// The flags, numbers and texts that an application's own class, or a library's, adds to GTK's.
void read_declared(GtkWidget* widget, Node& node) {
  if (is_gtk_class(G_OBJECT_TYPE(widget))) {
    return;
  }
  guint count = 0;
  g_autofree GParamSpec** specs =
      g_object_class_list_properties(G_OBJECT_GET_CLASS(widget), &count);
  std::set<std::string> values;
  for (const GParamSpec* spec : std::span(specs, count)) {
    if (!is_gtk_class(spec->owner_type) && (spec->flags & G_PARAM_READABLE) != 0 &&
        g_value_type_transformable(spec->value_type, G_TYPE_STRING) != 0) {
      g_auto(GValue) value = G_VALUE_INIT;
      g_object_get_property(G_OBJECT(widget), spec->name, g_value_init(&value, G_TYPE_STRING));
      values.insert(spec->name + ("=" + text_of(g_value_get_string(&value))));
    }
  }
  std::string lines;
  for (const std::string& value : values) {
    lines += (lines.empty() ? "" : "\n") + value;
  }
  node.set("declared", lines);
}

bool read_control(GtkWidget* widget, Node& node) {
  if (GTK_IS_LABEL(widget)) {
    node.role = "label";
    node.set("text", gtk_label_get_text(GTK_LABEL(widget)));
    node.set("formats", formats_of(GTK_LABEL(widget)));
  } else if (GTK_IS_SPIN_BUTTON(widget)) {
    read_range(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(widget)), "spin box", node);
  } else if (GTK_IS_TEXT_VIEW(widget)) {
    read_text_view(GTK_TEXT_VIEW(widget), node);
  } else if (GTK_IS_COMBO_BOX(widget)) {
    read_combo_box(GTK_COMBO_BOX(widget), node);
  } else if (GTK_IS_TREE_VIEW(widget)) {
    read_tree_view(GTK_TREE_VIEW(widget), node);
  } else if (GTK_IS_SCALE(widget)) {
    read_range(gtk_range_get_adjustment(GTK_RANGE(widget)), "slider", node);
  } else if (GTK_IS_SWITCH(widget)) {
    node.role = "check box";
    node.flag("checked", gtk_switch_get_active(GTK_SWITCH(widget)) != 0);
  } else if (GTK_IS_PROGRESS_BAR(widget)) {
    node.role = "progress bar";
    node.set("value", number(gtk_progress_bar_get_fraction(GTK_PROGRESS_BAR(widget))));
    node.set("text", text_of(gtk_progress_bar_get_text(GTK_PROGRESS_BAR(widget))));
  } else if (read_image(widget, node)) {
    node.role = "image";
  } else if (GTK_IS_DRAWING_AREA(widget)) {
    node.role = "custom";
    node.set("pixels", pixels_of(widget));
  }
  return !node.role.empty() || read_own_control(widget, node);
}

void read_common_container(GtkWidget* widget, Node& node) {
  if (GTK_IS_STATUSBAR(widget)) {
    node.role = "status bar";
  } else if (GTK_IS_EXPANDER(widget)) {
    node.role = "toggle button";
    node.set("label", label_in(gtk_expander_get_label_widget(GTK_EXPANDER(widget))));
    node.flag("checked", gtk_expander_get_expanded(GTK_EXPANDER(widget)) != 0);
  } else if (GTK_IS_LIST_BOX_ROW(widget)) {
    node.role = "row";
    node.caption = label_in(widget);
    node.flag("selected", gtk_list_box_row_is_selected(GTK_LIST_BOX_ROW(widget)) != 0);
  } else if (GTK_IS_FRAME(widget) && gtk_frame_get_label_widget(GTK_FRAME(widget)) != nullptr) {
    node.role = "group";
    node.caption = label_in(gtk_frame_get_label_widget(GTK_FRAME(widget)));
  } else {
    read_container(widget, node);
  }
}

} // namespace

void read_command(GtkWidget* widget, Node& node) {
  node.set("label", label_in(widget));
  read_icon(widget, node);
  if (node.id.empty() && GTK_IS_ACTIONABLE(widget) &&
      gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) != nullptr) {
    GVariant* value = gtk_actionable_get_action_target_value(GTK_ACTIONABLE(widget));
    node.id = gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)) +
              (value != nullptr ? " " + take(g_variant_print(value, FALSE)) : "");
  }
}

void read_entry(GtkWidget* entry, Node& node) {
  node.role = "text field";
  const std::string text = take(property_of<gchar*>(entry, "text"));
  node.set("text",
           property_of<gboolean>(entry, "visibility") != 0
               ? text
               : std::string(static_cast<std::size_t>(g_utf8_strlen(text.c_str(), -1)), '*'));
  node.set("placeholder", take(property_of<gchar*>(entry, "placeholder-text")));
  node.flag("editable", gtk_editable_get_editable(GTK_EDITABLE(entry)) != 0);
}

bool read_chosen_value(GtkWidget* button, Node& node) {
  if (GTK_IS_FONT_BUTTON(button)) {
    node.set("value", take(gtk_font_chooser_get_font(GTK_FONT_CHOOSER(button))));
  } else if (GTK_IS_COLOR_BUTTON(button)) {
    GdkRGBA colour{};
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &colour);
    node.set("value", take(gdk_rgba_to_string(&colour)));
  }
  return GTK_IS_FONT_BUTTON(button) || GTK_IS_COLOR_BUTTON(button);
}

bool read_widget(GtkWidget* widget, Node& node) {
  const bool is_control = read_control(widget, node);
  if (!is_control) {
    read_common_container(widget, node);
  }
  if (node.role.empty()) {
    return true;
  }
  if (gtk_widget_get_has_tooltip(widget) != 0) {
    node.set("tooltip", tooltip_of(widget));
  }
  // Working out the style of every item of every closed menu would take longer than the rest.
  if (is_control && !is_menu_item(widget) && node.role != "image") {
    node.set("style", style_of(widget));
  }
  read_declared(widget, node);
  return !is_control;
}

} // namespace guidart::agent::gtk
