#include "gtk/gtk_properties.h"
#include "loop/screen_edge.h"

namespace guidart::agent::gtk {
namespace {

void read_menu_item(GtkWidget* item, Node& node) {
  // Every item made from a menu model is a check item, and only its accessible role tells the
  // truth.
  const bool from_model = node.type == "GtkModelMenuItem";
  const bool checkable =
      GTK_IS_CHECK_MENU_ITEM(item) &&
      (!from_model || atk_object_get_role(gtk_widget_get_accessible(item)) != ATK_ROLE_MENU_ITEM);
  node.role = menu_of(item) != nullptr ? "menu"
              : !checkable             ? "menu item"
              : gtk_check_menu_item_get_draw_as_radio(GTK_CHECK_MENU_ITEM(item)) != 0
                  ? "radio menu item"
                  : "check menu item";
  if (checkable && node.role != "menu") {
    node.flag("checked", gtk_check_menu_item_get_active(GTK_CHECK_MENU_ITEM(item)) != 0);
  }
  read_command(item, node);
}

void read_button(GtkWidget* button, Node& node) {
  node.role = menu_of(button) != nullptr     ? "menu button"
              : GTK_IS_MENU_BUTTON(button)   ? "button"
              : GTK_IS_RADIO_BUTTON(button)  ? "radio button"
              : GTK_IS_CHECK_BUTTON(button)  ? "check box"
              : GTK_IS_TOGGLE_BUTTON(button) ? "toggle button"
                                             : "button";
  if (GTK_IS_TOGGLE_BUTTON(button) && !GTK_IS_MENU_BUTTON(button)) {
    node.flag("checked", gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)) != 0);
  } else if (GTK_IS_MODEL_BUTTON(button) &&
             property_of<GtkButtonRole>(button, "role") != GTK_BUTTON_ROLE_NORMAL) {
    node.flag("checked", property_of<gboolean>(button, "active") != 0);
  }
  if (!read_chosen_value(button, node)) {
    read_command(button, node);
  }
}

} // namespace

bool is_application_window(GtkWidget* toplevel) {
  return gtk_window_get_window_type(GTK_WINDOW(toplevel)) == GTK_WINDOW_TOPLEVEL &&
         gtk_window_get_type_hint(GTK_WINDOW(toplevel)) != GDK_WINDOW_TYPE_HINT_SPLASHSCREEN;
}

void read_window(GtkWidget* window, Node& node) {
  if (GTK_IS_WINDOW(window)) {
    node.role = GTK_IS_DIALOG(window) ? "dialog" : "window";
    // Windows without a frame may be parked out of sight on purpose.
    if (gtk_widget_get_mapped(window) != 0 && gtk_window_get_decorated(GTK_WINDOW(window)) != 0 &&
        gtk_window_get_window_type(GTK_WINDOW(window)) == GTK_WINDOW_TOPLEVEL) {
      GdkWindow* screen = gdk_get_default_root_window();
      int x = 0;
      int y = 0;
      gdk_window_get_position(gtk_widget_get_window(window), &x, &y);
      node.set("offscreen",
               top_is_off_screen(x, y, gtk_widget_get_allocated_width(window),
                                 gdk_window_get_width(screen), gdk_window_get_height(screen)));
    }
  } else {
    node.role = "popup";
    node.active = GTK_IS_MENU(window) || gtk_popover_get_modal(GTK_POPOVER(window)) != 0;
    node.flag("modal", node.active);
  }
}

std::string id_of(GtkWidget* widget) {
  return text_of(gtk_buildable_get_name(GTK_BUILDABLE(widget)));
}

Listing listing_of(GtkWidget* child) {
  if (GTK_IS_POPOVER(child)) {
    return gtk_widget_get_mapped(child) != 0 ? Listing::as_window : Listing::left_out;
  }
  return GTK_IS_SEPARATOR_MENU_ITEM(child) ||
                 (GTK_IS_MENU_ITEM(child) && content_of(child) == nullptr)
             ? Listing::left_out
             : Listing::as_widget;
}

std::vector<GtkWidget*> listed_children_of(GtkWidget* container) { return children_of(container); }

bool shows(GtkWidget* container, GtkWidget* child) {
  return gtk_widget_get_visible(child) != 0 &&
         (GTK_IS_REVEALER(container)   ? gtk_revealer_get_reveal_child(GTK_REVEALER(container)) != 0
          : GTK_IS_INFO_BAR(container) ? gtk_info_bar_get_revealed(GTK_INFO_BAR(container)) != 0
          : GTK_IS_STACK(container)    ? gtk_stack_get_visible_child(GTK_STACK(container)) == child
                                       : true);
}

bool read_own_control(GtkWidget* widget, Node& node) {
  if (GTK_IS_MENU_ITEM(widget)) {
    read_menu_item(widget, node);
  } else if (GTK_IS_BUTTON(widget)) {
    read_button(widget, node);
  } else if (GTK_IS_ENTRY(widget)) {
    read_entry(widget, node);
  }
  return !node.role.empty();
}

void read_container(GtkWidget* widget, Node& node) {
  node.role = GTK_IS_MENU_BAR(widget) ? "menu bar" : GTK_IS_TOOLBAR(widget) ? "tool bar" : "";
}

void add_outer_clues(GtkWidget* control, Node& node) {
  // A tool item's button is made by GTK: the application names and describes the item.
  if (GtkWidget* item = gtk_widget_get_parent(control); GTK_IS_TOOL_BUTTON(item)) {
    node.id = node.id.empty() ? chosen_id_of(item) : node.id;
    node.caption = text_of(gtk_tool_button_get_label(GTK_TOOL_BUTTON(item)));
  }
}

std::string tooltip_of(GtkWidget* widget) { return take(gtk_widget_get_tooltip_text(widget)); }

} // namespace guidart::agent::gtk
