#pragma once

#include <functional>
#include <gtk/gtk.h>
#include <string>

using Action = std::function<void()>;

template <typename Object> Object* on(Object* object, const char* signal, const Action& action) {
  g_signal_connect_swapped(object, signal, G_CALLBACK(+[](Action* called) { (*called)(); }),
                           new Action(action));
  return object;
}

inline GtkWidget* add(GtkWidget* box, GtkWidget* child) {
  gtk_box_append(GTK_BOX(box), child);
  return child;
}

inline GtkWidget* button(const char* label, const Action& action) {
  return on(gtk_button_new_with_label(label), "clicked", action);
}

inline GtkWidget* row(GtkWidget* box, const char* caption, GtkWidget* widget) {
  GtkWidget* line = add(box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  add(line, gtk_label_new(caption));
  gtk_widget_set_hexpand(widget, TRUE);
  return add(line, widget);
}

/// Those of the menus. A window has them as "test".
inline GSimpleActionGroup* const menu_actions = g_simple_action_group_new();

inline GSimpleAction* item(GMenu* menu, const char* label, GSimpleAction* action) {
  g_action_map_add_action(G_ACTION_MAP(menu_actions), G_ACTION(action));
  g_menu_append(menu, label, ("test." + std::string(g_action_get_name(G_ACTION(action)))).c_str());
  return action;
}

inline GSimpleAction* item(GMenu* menu, const char* label, const Action& action) {
  const char* name = g_strdelimit(g_strdup(label), " ", '-');
  return item(menu, label, on(g_simple_action_new(name, nullptr), "activate", action));
}

inline GMenu* submenu(GMenu* outer, const char* label) {
  GMenu* menu = g_menu_new();
  g_menu_append_submenu(outer, label, G_MENU_MODEL(menu));
  return menu;
}

/// `make` gives the widget for an item.
inline GtkListItemFactory* factory(const std::function<GtkWidget*(gpointer item)>& make) {
  using Make = std::function<GtkWidget*(gpointer)>;
  GtkListItemFactory* made = gtk_signal_list_item_factory_new();
  const auto bind = +[](Make* called, GtkListItem* place) {
    gtk_list_item_set_child(place, (*called)(gtk_list_item_get_item(place)));
  };
  g_signal_connect_swapped(made, "bind", G_CALLBACK(bind), new Make(make));
  return made;
}

/// Returns the box that fills it.
inline GtkWidget* make_window(GtkWindow*& window, const char* title) {
  window = GTK_WINDOW(gtk_window_new());
  gtk_window_set_title(window, title);
  gtk_widget_insert_action_group(GTK_WIDGET(window), "test", G_ACTION_GROUP(menu_actions));
  gtk_window_set_child(window, gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  return gtk_window_get_child(window);
}

inline void run(GtkWindow* window) {
  gtk_window_present(on(window, "destroy", [] { std::exit(0); }));
  g_main_loop_run(g_main_loop_new(nullptr, FALSE));
}

/// Shows a dialog, and destroys it once `answered` has had the response.
inline void ask(GtkWidget* dialog, const std::function<void(int response)>& answered) {
  using Answered = std::function<void(int)>;
  const auto respond = +[](GtkWindow* asked, int response, Answered* called) {
    (*called)(response);
    gtk_window_destroy(asked);
  };
  g_signal_connect(dialog, "response", G_CALLBACK(respond), new Answered(answered));
  gtk_window_set_modal(GTK_WINDOW(dialog), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
}
