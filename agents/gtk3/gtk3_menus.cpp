#include "gtk/gtk_version.h"

namespace guidart::agent::gtk {

GtkWidget* menu_of(GtkWidget* widget) {
  if (GTK_IS_MENU_ITEM(widget)) {
    return gtk_menu_item_get_submenu(GTK_MENU_ITEM(widget));
  }
  return GTK_IS_MENU_BUTTON(widget) ? GTK_WIDGET(gtk_menu_button_get_popup(GTK_MENU_BUTTON(widget)))
                                    : nullptr;
}

bool is_menu_item(GtkWidget* widget) { return GTK_IS_MENU_ITEM(widget); }

bool is_open(GtkWidget* menu) { return gtk_widget_get_mapped(menu) != 0; }

std::vector<GtkWidget*> open_menus() {
  std::vector<GtkWidget*> menus;
  for (GtkWidget* holder : take(gtk_window_list_toplevels())) {
    GtkWidget* menu = gtk_bin_get_child(GTK_BIN(holder));
    if (GTK_IS_MENU(menu) && gtk_widget_get_mapped(menu) != 0) {
      menus.push_back(menu);
    }
  }
  return menus;
}

bool is_subordinate(GtkWidget* menu) {
  return GTK_IS_MENU(gtk_menu_shell_get_parent_shell(GTK_MENU_SHELL(menu)));
}

void close_menus() {
  if (const std::vector<GtkWidget*> menus = open_menus(); !menus.empty()) {
    GtkMenuShell* outermost = GTK_MENU_SHELL(menus.front());
    while (GtkWidget* parent = gtk_menu_shell_get_parent_shell(outermost)) {
      outermost = GTK_MENU_SHELL(parent);
    }
    gtk_menu_shell_deactivate(outermost);
  }
}

} // namespace guidart::agent::gtk
