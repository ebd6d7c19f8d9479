#pragma once

#include <functional>
#include <gtk/gtk.h>

using Action = std::function<void()>;

template <typename Object> Object* on(Object* widget, const char* signal, const Action& action) {
  g_signal_connect_swapped(widget, signal, G_CALLBACK(+[](Action* called) { (*called)(); }),
                           new Action(action));
  return widget;
}

inline GtkWidget* add(GtkWidget* container, GtkWidget* child) {
  gtk_container_add(GTK_CONTAINER(container), child);
  return child;
}

inline GtkWidget* button(const char* label, const Action& action) {
  return on(gtk_button_new_with_label(label), "clicked", action);
}
inline GtkWidget* item(GtkWidget* menu, const char* label, const Action& action) {
  return add(menu, on(gtk_menu_item_new_with_label(label), "activate", action));
}

inline GtkWidget* submenu(GtkWidget* shell, const char* label) {
  GtkWidget* menu = gtk_menu_new();
  gtk_menu_item_set_submenu(GTK_MENU_ITEM(add(shell, gtk_menu_item_new_with_mnemonic(label))),
                            menu);
  return menu;
}

inline GtkWidget* row(GtkWidget* box, const char* caption, GtkWidget* widget) {
  GtkWidget* line = add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  add(line, gtk_label_new(caption));
  gtk_box_pack_start(GTK_BOX(line), widget, TRUE, TRUE, 0);
  return widget;
}
