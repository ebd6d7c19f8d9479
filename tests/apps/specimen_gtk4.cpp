// The contract suite's application, in GTK 4. specimen_qt.cpp is its twin.

#include "gtk4_helpers.h"

#include "specimen_glib.h"

namespace {

GtkWindow* window = nullptr;

void fill_window_menu(GMenu* menu) {
  item(menu, "Modal", [] {
    ask(gtk_dialog_new_with_buttons("Question", window, {}, "Yes", GTK_RESPONSE_YES, nullptr),
        [](int response) { say(response == GTK_RESPONSE_YES ? "answered" : "not answered")(); });
  });
  GtkWindow* finder = nullptr;
  GtkWidget* content = make_window(finder, "Finder");
  gtk_window_set_hide_on_close(finder, TRUE);
  row(content, "Query", gtk_entry_new());
  add(content, button("Search", say("searched")));
  item(menu, "Modeless", [finder] { gtk_window_present(finder); });
  item(menu, "Open", [] {
    ask(gtk_file_chooser_dialog_new("Choose", window, GTK_FILE_CHOOSER_ACTION_OPEN, "Cancel",
                                    GTK_RESPONSE_CANCEL, nullptr),
        [](int) {});
  });
  item(menu, "Quit", [] { std::exit(0); });
}

/// Its submenus slide in, where those of a menu bar are popovers.
GtkWidget* edit_button() {
  GMenu* menu = g_menu_new();
  g_simple_action_set_enabled(item(menu, "Never", [] {}), FALSE);
  item(menu, "Wrap", g_simple_action_new_stateful("wrap", nullptr, g_variant_new_boolean(FALSE)));
  item(submenu(menu, "More"), "Deep", say("deep"));
  GMenu* recent = submenu(menu, "Recent");
  GtkMenuButton* edit = GTK_MENU_BUTTON(gtk_menu_button_new());
  gtk_menu_button_set_label(edit, "Edit");
  gtk_menu_button_set_menu_model(edit, G_MENU_MODEL(menu));
  on(gtk_menu_button_get_popover(edit), "show", [recent] {
    g_menu_remove_all(recent);
    item(recent, "Latest", say("latest"));
  });
  return GTK_WIDGET(edit);
}

void add_controls(GtkWidget* box) {
  add(box, button("Press", [presses = 0]() mutable { say(std::to_string(++presses))(); }));
  gtk_editable_set_text(GTK_EDITABLE(row(box, "Name", gtk_entry_new())), "old");
  gtk_widget_set_size_request(row(box, "Notes", gtk_text_view_new()), 100, 60);
  add(box, gtk_check_button_new_with_label("Agree"));
  GtkWidget* small = add(box, gtk_check_button_new_with_label("Small"));
  gtk_check_button_set_group(GTK_CHECK_BUTTON(add(box, gtk_check_button_new_with_label("Large"))),
                             GTK_CHECK_BUTTON(small));
  row(box, "Colour",
      gtk_drop_down_new_from_strings(std::array<const char*, 4>{"Red", "Green", "Blue"}.data()));
  row(box, "Copies", gtk_spin_button_new_with_range(0, 99, 1));
  row(box, "Volume", gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 99, 1));
  GtkStringList* fruit =
      gtk_string_list_new(std::array<const char*, 4>{"Apple", "Pear", "Plum"}.data());
  row(box, "Fruit",
      gtk_list_view_new(GTK_SELECTION_MODEL(gtk_single_selection_new(G_LIST_MODEL(fruit))),
                        factory([](gpointer name) {
                          return gtk_label_new(
                              gtk_string_object_get_string(GTK_STRING_OBJECT(name)));
                        })));
}

void add_hard_places(GtkWidget* box) {
  GtkNotebook* tabs = GTK_NOTEBOOK(add(box, gtk_notebook_new()));
  gtk_notebook_append_page(tabs, gtk_label_new("Nothing here"), gtk_label_new("First"));
  gtk_notebook_append_page(tabs, button("Inner", say("inner")), gtk_label_new("Second"));

  GtkOverlay* pile = GTK_OVERLAY(add(box, gtk_overlay_new()));
  gtk_overlay_set_child(pile, button("Covered", say("covered")));
  gtk_overlay_add_overlay(pile, button("Cover", say("cover")));

  GtkWidget* scroller = add(box, gtk_scrolled_window_new());
  GtkWidget* tall = gtk_fixed_new();
  gtk_widget_set_size_request(scroller, 150, 80);
  gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scroller), tall);
  gtk_fixed_put(GTK_FIXED(tall), button("Far", say("far")), 0, 1900);
}

} // namespace

int main() {
  gtk_init();
  GtkWidget* box = make_window(window, "Specimen");
  GMenu* bar = g_menu_new();
  fill_window_menu(submenu(bar, "_Window"));
  fill_time_menu(submenu(bar, "_Time"));
  add(box, gtk_popover_menu_bar_new_from_model(G_MENU_MODEL(bar)));
  add(box, edit_button());
  status = add(box, gtk_label_new("ready"));
  gtk_widget_set_name(status, "status");
  add_controls(box);
  add_hard_places(box);
  run(window);
}
