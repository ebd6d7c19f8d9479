// The contract suite's application, in GTK 3. specimen_qt.cpp is its twin.

#include "gtk_helpers.h"

#include "specimen_glib.h"

namespace {

GtkWindow* window = nullptr;

int run_and_destroy(GtkWidget* dialog) {
  const int response = gtk_dialog_run(GTK_DIALOG(dialog));
  gtk_widget_destroy(dialog);
  return response;
}

void add_window_menu(GtkWidget* bar) {
  GtkWidget* menu = submenu(bar, "_Window");
  item(menu, "Modal", [] {
    GtkWidget* dialog = gtk_dialog_new_with_buttons("Question", window, GTK_DIALOG_MODAL, "Yes",
                                                    GTK_RESPONSE_YES, nullptr);
    say(run_and_destroy(dialog) == GTK_RESPONSE_YES ? "answered" : "not answered")();
  });
  GtkWidget* finder = gtk_dialog_new();
  gtk_window_set_title(GTK_WINDOW(finder), "Finder");
  g_signal_connect(finder, "delete-event", G_CALLBACK(gtk_widget_hide_on_delete), nullptr);
  GtkWidget* content = gtk_dialog_get_content_area(GTK_DIALOG(finder));
  row(content, "Query", gtk_entry_new());
  add(content, button("Search", say("searched")));
  item(menu, "Modeless", [finder] { gtk_widget_show_all(finder); });
  item(menu, "Open", [] {
    run_and_destroy(gtk_file_chooser_dialog_new("Choose", window, GTK_FILE_CHOOSER_ACTION_OPEN,
                                                "Cancel", GTK_RESPONSE_CANCEL, nullptr));
  });
  item(menu, "Quit", gtk_main_quit);
}

void add_edit_menu(GtkWidget* bar) {
  GtkWidget* menu = submenu(bar, "_Edit");
  gtk_widget_set_sensitive(item(menu, "Never", [] {}), FALSE);
  add(menu, gtk_check_menu_item_new_with_label("Wrap"));
  item(submenu(menu, "More"), "Deep", say("deep"));
  GtkWidget* recent = submenu(menu, "Recent");
  on(gtk_menu_get_attach_widget(GTK_MENU(recent)), "select", [recent] {
    gtk_container_foreach(
        GTK_CONTAINER(recent), [](GtkWidget* old, gpointer) { gtk_widget_destroy(old); }, nullptr);
    gtk_widget_show(item(recent, "Latest", say("latest")));
  });
}

void add_controls(GtkWidget* box) {
  add(box, button("Press", [presses = 0]() mutable { say(std::to_string(++presses))(); }));
  gtk_entry_set_text(GTK_ENTRY(row(box, "Name", gtk_entry_new())), "old");
  gtk_widget_set_size_request(row(box, "Notes", gtk_text_view_new()), 100, 60);
  add(box, gtk_check_button_new_with_label("Agree"));
  GtkWidget* small = add(box, gtk_radio_button_new_with_label(nullptr, "Small"));
  add(box, gtk_radio_button_new_with_label_from_widget(GTK_RADIO_BUTTON(small), "Large"));
  GtkWidget* colour = row(box, "Colour", gtk_combo_box_text_new());
  for (const char* name : {"Red", "Green", "Blue"}) {
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(colour), name);
  }
  gtk_combo_box_set_active(GTK_COMBO_BOX(colour), 0);
  row(box, "Copies", gtk_spin_button_new_with_range(0, 99, 1));
  row(box, "Volume", gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 99, 1));
  GtkListStore* fruit = gtk_list_store_new(1, G_TYPE_STRING);
  for (const char* name : {"Apple", "Pear", "Plum"}) {
    gtk_list_store_insert_with_values(fruit, nullptr, -1, 0, name, -1);
  }
  GtkWidget* list = row(box, "Fruit", gtk_tree_view_new_with_model(GTK_TREE_MODEL(fruit)));
  gtk_tree_view_insert_column_with_attributes(GTK_TREE_VIEW(list), 0, "Kind",
                                              gtk_cell_renderer_text_new(), "text", 0, nullptr);
}

void add_hard_places(GtkWidget* box) {
  GtkNotebook* tabs = GTK_NOTEBOOK(add(box, gtk_notebook_new()));
  gtk_notebook_append_page(tabs, gtk_label_new("Nothing here"), gtk_label_new("First"));
  gtk_notebook_append_page(tabs, button("Inner", say("inner")), gtk_label_new("Second"));

  GtkWidget* pile = add(box, gtk_overlay_new());
  add(pile, button("Covered", say("covered")));
  gtk_overlay_add_overlay(GTK_OVERLAY(pile), button("Cover", say("cover")));

  GtkWidget* scroller = add(box, gtk_scrolled_window_new(nullptr, nullptr));
  gtk_widget_set_size_request(scroller, 150, 80);
  gtk_fixed_put(GTK_FIXED(add(scroller, gtk_fixed_new())), button("Far", say("far")), 0, 1900);
}

} // namespace

int main(int count, char** arguments) {
  gtk_init(&count, &arguments);
  window = GTK_WINDOW(on(gtk_window_new(GTK_WINDOW_TOPLEVEL), "destroy", gtk_main_quit));
  gtk_window_set_title(window, "Specimen");
  GtkWidget* box = add(GTK_WIDGET(window), gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  GtkWidget* bar = add(box, gtk_menu_bar_new());
  status = add(box, gtk_label_new("ready"));
  gtk_buildable_set_name(GTK_BUILDABLE(status), "status");
  add_controls(box);
  add_hard_places(box);
  add_window_menu(bar);
  add_edit_menu(bar);
  fill_time_menu(submenu(bar, "_Time"));
  gtk_widget_show_all(GTK_WIDGET(window));
  gtk_main();
}
