#include "gtk/gtk_devices.h"
#include "gtk/gtk_properties.h"
#include "gtk4/gtk4_lists.h"
#include "gtk4/gtk4_menus.h"

namespace guidart::agent::gtk {
namespace {

void read_menu_item(GtkWidget* item, Node& node) {
  const ItemRole role = role_of_item(item);
  node.role = menu_of(item) != nullptr  ? "menu"
              : role == ItemRole::check ? "check menu item"
              : role == ItemRole::radio ? "radio menu item"
                                        : "menu item";
  if (role != ItemRole::normal) {
    node.flag("checked", property_of<gboolean>(item, "active") != 0);
  }
  read_command(item, node);
  node.set("shortcut", shortcut_shown_by(item));
}

/// Nothing else says whether a check button is one of a group.
bool has_radio_mark(GtkWidget* button) {
  GtkWidget* mark = find_in(button, "GtkBuiltinIcon");
  return mark != nullptr &&
         take(gtk_style_context_to_string(gtk_widget_get_style_context(mark), {}))
             .starts_with("radio");
}

void read_button(GtkWidget* button, Node& node) {
  node.role = menu_of(button) != nullptr     ? "menu button"
              : GTK_IS_TOGGLE_BUTTON(button) ? "toggle button"
                                             : "button";
  if (GTK_IS_CHECK_BUTTON(button)) {
    node.role = has_radio_mark(button) ? "radio button" : "check box";
  }
  if (GTK_IS_CHECK_BUTTON(button) && property_of<gboolean>(button, "inconsistent") != 0) {
    node.set("checked", "mixed");
  } else if (GTK_IS_CHECK_BUTTON(button) || GTK_IS_TOGGLE_BUTTON(button)) {
    node.flag("checked", property_of<gboolean>(button, "active") != 0);
  }
  if (!read_chosen_value(button, node)) {
    read_command(button, node);
  }
}

void read_editable(GtkWidget* field, Node& node) {
  // Every kind of field holds one of these, which has the text.
  if (GtkWidget* text = find_in(field, "GtkText")) {
    read_entry(text, node);
  }
}

} // namespace

bool is_application_window(GtkWidget* /*toplevel*/) { return true; }

void read_window(GtkWidget* window, Node& node) {
  if (GTK_IS_WINDOW(window)) {
    node.role = GTK_IS_DIALOG(window) || gtk_window_get_modal(GTK_WINDOW(window)) != 0 ? "dialog"
                                                                                       : "window";
  } else if (GTK_IS_POPOVER(window)) {
    node.role = "popup";
    node.active = gtk_popover_get_autohide(GTK_POPOVER(window)) != 0;
    node.flag("modal", node.active);
  } else {
    node.role = "dialog";
    node.active = gtk_window_is_active(GTK_WINDOW(window_of(window))) != 0;
    node.set("title", take(property_of<gchar*>(window, "title")));
    node.flag("modal", true);
  }
}

std::string id_of(GtkWidget* widget) {
  // Both stand for nothing when they are the name of a class, as in one made from a template.
  for (const char* name :
       {gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), gtk_widget_get_name(widget)}) {
    if (name != nullptr && !is_a(widget, name)) {
      return name;
    }
  }
  return {};
}

Listing listing_of(GtkWidget* child) {
  if (is_a(child, "AdwDialog") && !GTK_IS_WINDOW(gtk_widget_get_parent(child))) {
    return gtk_widget_get_mapped(child) != 0 ? Listing::as_window : Listing::left_out;
  }
  return GTK_IS_WINDOW_CONTROLS(child) || role_of_item(child) == ItemRole::title
             ? Listing::left_out
             : Listing::as_widget;
}

std::vector<GtkWidget*> listed_children_of(GtkWidget* container) {
  if (holds_menu_pages(container)) {
    return {gtk_stack_get_child_by_name(GTK_STACK(container), "main")};
  }
  return is_list_view(container)           ? buttons_in_rows(container)
         : GTK_IS_EMOJI_CHOOSER(container) ? std::vector<GtkWidget*>{}
                                           : children_of(container);
}

bool shows(GtkWidget* container, GtkWidget* child) {
  return gtk_widget_get_visible(child) != 0 &&
         (gtk_widget_get_child_visible(child) != 0 || holds_menu_pages(container));
}

bool read_own_control(GtkWidget* widget, Node& node) {
  if (is_menu_item(widget)) {
    read_menu_item(widget, node);
  } else if (GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) ||
             GTK_IS_FONT_BUTTON(widget) || GTK_IS_COLOR_BUTTON(widget)) {
    read_button(widget, node);
  } else if (GTK_IS_EDITABLE(widget) && !GTK_IS_LIST_BOX_ROW(widget)) {
    read_editable(widget, node);
  } else if (GTK_IS_DROP_DOWN(widget)) {
    read_drop_down(GTK_DROP_DOWN(widget), node);
  } else if (is_list_view(widget)) {
    read_list_view(widget, node);
  } else if (is_a(widget, "GtkInscription")) {
    node.role = "label";
    node.set("text", take(property_of<gchar*>(widget, "text")));
  }
  return !node.role.empty();
}

void read_container(GtkWidget* widget, Node& node) {
  if (GTK_IS_POPOVER_MENU_BAR(widget)) {
    node.role = "menu bar";
  } else if (GTK_IS_FLOW_BOX_CHILD(widget)) {
    node.role = "row";
    node.caption = label_in(widget);
    node.flag("selected", gtk_flow_box_child_is_selected(GTK_FLOW_BOX_CHILD(widget)) != 0);
  } else if (is_a(widget, "AdwTab")) {
    node.role = "toggle button";
    node.set("label", label_in(widget));
    node.flag("checked", (gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_SELECTED) != 0);
  }
}

void add_outer_clues(GtkWidget* control, Node& node) {
  // The arrow of a split button has no name of its own.
  if (GtkWidget* outer = gtk_widget_get_parent(control); is_a(outer, "AdwSplitButton")) {
    node.caption = label_in(outer) + (GTK_IS_MENU_BUTTON(control) ? " menu" : "");
  }
}

std::string tooltip_of(GtkWidget* widget) { return text_of(gtk_widget_get_tooltip_text(widget)); }

} // namespace guidart::agent::gtk
