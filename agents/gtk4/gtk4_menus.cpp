#include "gtk4/gtk4_menus.h"

#include "gtk/gtk_devices.h"

namespace guidart::agent::gtk {
namespace {

void add_open_popovers(GtkWidget* widget, std::vector<GtkWidget*>& popovers) {
  if (GTK_IS_POPOVER(widget)) {
    popovers.push_back(widget);
  }
  for (GtkWidget* child = gtk_widget_get_first_child(widget); child != nullptr;
       child = gtk_widget_get_next_sibling(child)) {
    if (gtk_widget_get_mapped(child) != 0) {
      add_open_popovers(child, popovers);
    }
  }
}

/// The page that an item slides in, or that a page's title leads back to.
GtkWidget* page_named_by(GtkWidget* item) {
  const std::string name = take(property_of<gchar*>(item, "menu-name"));
  GtkWidget* stack = gtk_widget_get_ancestor(item, GTK_TYPE_STACK);
  return name.empty() || stack == nullptr
             ? nullptr
             : gtk_stack_get_child_by_name(GTK_STACK(stack), name.c_str());
}

} // namespace

ItemRole role_of_item(GtkWidget* item) {
  return is_a(item, "GtkModelButton") ? property_of<ItemRole>(item, "role") : ItemRole::normal;
}

std::string shortcut_shown_by(GtkWidget* item) {
  return is_a(item, "GtkModelButton")
             ? name_of_accelerator(take(property_of<gchar*>(item, "accel")))
             : "";
}

std::string name_of_accelerator(const std::string& accelerator) {
  guint key = 0;
  GdkModifierType modifiers{};
  gtk_accelerator_parse(accelerator.c_str(), &key, &modifiers);
  return key != 0 ? name_of_keys(key, modifiers) : "";
}

bool holds_menu_pages(GtkWidget* widget) {
  return GTK_IS_STACK(widget) &&
         is_a(gtk_stack_get_visible_child(GTK_STACK(widget)), "GtkMenuSectionBox");
}

GtkWidget* find_in(GtkWidget* widget, const char* type_name) {
  GtkWidget* found = is_a(widget, type_name) ? widget : nullptr;
  for (GtkWidget* child = gtk_widget_get_first_child(widget); child != nullptr && found == nullptr;
       child = gtk_widget_get_next_sibling(child)) {
    found = find_in(child, type_name);
  }
  return found;
}

GtkWidget* menu_of(GtkWidget* widget) {
  if (GTK_IS_MENU_BUTTON(widget)) {
    GtkPopover* popover = gtk_menu_button_get_popover(GTK_MENU_BUTTON(widget));
    return GTK_IS_POPOVER_MENU(popover) ? GTK_WIDGET(popover) : nullptr;
  }
  if (!is_menu_item(widget)) {
    return nullptr;
  }
  GtkWidget* popover = find_in(widget, "GtkPopover");
  return popover != nullptr || !is_a(widget, "GtkModelButton") ? popover : page_named_by(widget);
}

bool is_menu_item(GtkWidget* widget) {
  return is_a(widget, "GtkModelButton") || is_a(widget, "GtkPopoverMenuBarItem");
}

bool is_open(GtkWidget* menu) {
  GtkWidget* stack = gtk_widget_get_parent(menu);
  if (GTK_IS_POPOVER(menu) || gtk_widget_get_mapped(stack) == 0) {
    return gtk_widget_get_mapped(menu) != 0;
  }
  // A page stays open while one of its own submenus has taken its place.
  GtkWidget* page = gtk_stack_get_visible_child(GTK_STACK(stack));
  for (std::size_t left = children_of(stack).size(); page != nullptr && page != menu; --left) {
    GtkWidget* title = find_in(page, "GtkModelButton");
    page = left > 0 && role_of_item(title) == ItemRole::title ? page_named_by(title) : nullptr;
  }
  return page == menu;
}

std::vector<GtkWidget*> open_menus() {
  std::vector<GtkWidget*> popovers;
  for (GtkWidget* window : take(gtk_window_list_toplevels())) {
    add_open_popovers(window, popovers);
  }
  return popovers;
}

bool is_subordinate(GtkWidget* menu) {
  GtkWidget* parent = gtk_widget_get_parent(menu);
  return menu_of(parent) == menu || GTK_IS_DROP_DOWN(parent) || GTK_IS_COMBO_BOX(parent);
}

void close_menus() {
  std::vector<GtkWidget*> menus = open_menus();
  for (auto menu = menus.rbegin(); menu != menus.rend(); ++menu) {
    if (GTK_IS_POPOVER_MENU(*menu) || is_subordinate(*menu)) {
      gtk_popover_popdown(GTK_POPOVER(*menu));
    }
  }
}

} // namespace guidart::agent::gtk
