// One fault for each thing that an agent must reach or see. The first argument chooses the scene,
// and a second one switches its faults on. faults_qt.cpp is its twin.

#include "gtk_helpers.h"

#include <fstream>
#include <map>
#include <random>
#include <vector>

namespace {

bool faulty = false;
GtkWindow* window = nullptr;
GtkWidget* form = nullptr;

GtkLabel* label(const std::string& name) {
  GtkWidget* made = add(form, gtk_label_new("-"));
  gtk_buildable_set_name(GTK_BUILDABLE(made), name.c_str());
  return GTK_LABEL(made);
}

/// Adds a label, and returns what writes the outcome of an event into it.
Action outcome(const std::string& name) {
  return [shown = label(name)] { gtk_label_set_text(shown, faulty ? "wrong" : "right"); };
}

/// For signals with one argument, which go on to their next handler.
template <typename Argument>
void on_each(gpointer object, const char* signal, const std::function<void(Argument*)>& handler) {
  using Handler = std::function<void(Argument*)>;
  const auto call = +[](Handler* called, Argument* argument) -> gboolean {
    (*called)(argument);
    return FALSE;
  };
  g_signal_connect_swapped(object, signal, G_CALLBACK(call), new Handler(handler));
}

void mouse() {
  GtkWidget* canvas = add(form, gtk_drawing_area_new());
  gtk_buildable_set_name(GTK_BUILDABLE(canvas), "canvas");
  gtk_widget_set_size_request(canvas, 200, 120);
  gtk_widget_add_events(canvas,
                        GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK | GDK_BUTTON1_MOTION_MASK);
  static GdkEventButton start;
  static std::vector<std::pair<double, double>> stroke;
  GtkWidget* menu = gtk_menu_new();
  gtk_widget_show(item(menu, "Mark", outcome("chosen")));
  on_each<GdkEventButton>(canvas, "button-press-event", [menu](GdkEventButton* event) {
    start = *event;
    if (event->button == GDK_BUTTON_SECONDARY) {
      gtk_menu_popup_at_pointer(GTK_MENU(menu), nullptr);
    }
  });
  GtkWidget* tile = add(form, gtk_event_box_new());
  gtk_buildable_set_name(GTK_BUILDABLE(tile), "tile");
  add(tile, gtk_label_new("Tile"));
  on_each<GdkEventButton>(tile, "button-press-event",
                          [twice = outcome("double-clicked")](GdkEventButton* event) {
                            if (event->type == GDK_2BUTTON_PRESS) {
                              twice();
                            }
                          });
  on_each<GdkEventButton>(canvas, "button-release-event",
                          [clicked = outcome("clicked")](GdkEventButton* event) {
                            if (event->button == GDK_BUTTON_PRIMARY && event->x == start.x) {
                              clicked();
                            }
                          });
  on_each<GdkEventMotion>(canvas, "motion-notify-event", [canvas](GdkEventMotion* event) {
    stroke.emplace_back(event->x, event->y);
    gtk_widget_queue_draw(canvas);
  });
  on_each<cairo_t>(canvas, "draw", [](cairo_t* painter) {
    cairo_set_source_rgb(painter, faulty ? 1 : 0, 0, 0);
    for (const auto& [x, y] : stroke) {
      cairo_line_to(painter, x, y);
    }
    cairo_stroke(painter);
  });
}

void keys() {
  GtkAccelGroup* shortcuts = gtk_accel_group_new();
  gtk_window_add_accel_group(window, shortcuts);
  GtkWidget* command = item(submenu(add(form, gtk_menu_bar_new()), "Tools"), "Tidy",
                            [shown = label("tidied")] { gtk_label_set_text(shown, "yes"); });
  if (!faulty) {
    gtk_widget_add_accelerator(command, "activate", shortcuts, GDK_KEY_t,
                               GdkModifierType(GDK_CONTROL_MASK | GDK_SHIFT_MASK),
                               GTK_ACCEL_VISIBLE);
  }
  const auto call = +[](Action* called) -> gboolean {
    (*called)();
    return TRUE;
  };
  gtk_accel_group_connect(
      shortcuts, GDK_KEY_k, GdkModifierType(GDK_CONTROL_MASK | GDK_MOD1_MASK), GTK_ACCEL_VISIBLE,
      g_cclosure_new_swap(G_CALLBACK(call), new Action(outcome("unlisted")), nullptr));
  on_each<GdkEventKey>(window, "key-press-event",
                       [handled = outcome("handled")](GdkEventKey* event) {
                         if (event->keyval == GDK_KEY_F7) {
                           handled();
                         }
                       });

  GtkWidget* question =
      gtk_dialog_new_with_buttons("Question", window, GTK_DIALOG_MODAL, nullptr, nullptr);
  static bool escaping = false;
  on_each<GdkEventKey>(question, "key-press-event",
                       [](GdkEventKey* event) { escaping = event->keyval == GDK_KEY_Escape; });
  on_each<GdkEvent>(question, "delete-event",
                    [escaped = outcome("escaped"), closed = outcome("closed")](GdkEvent*) {
                      escaping ? escaped() : closed();
                    });
  g_signal_connect(question, "delete-event", G_CALLBACK(gtk_widget_hide_on_delete), nullptr);
  GtkWidget* field =
      row(gtk_dialog_get_content_area(GTK_DIALOG(question)), "Answer", gtk_entry_new());
  on(field, "activate", [field, entered = outcome("entered")] {
    if (gtk_entry_get_text_length(GTK_ENTRY(field)) > 0) {
      entered();
    }
  });
  add(form, button("Ask", [question] { gtk_widget_show_all(question); }));
}

void rows() {
  GtkTreeStore* store = gtk_tree_store_new(3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_BOOLEAN);
  GtkTreeIter fruit;
  gtk_tree_store_insert_with_values(store, &fruit, nullptr, -1, 0, "Fruit", 1, "7", -1);
  gtk_tree_store_insert_with_values(store, nullptr, &fruit, -1, 0, faulty ? "Aple" : "Apple", 1,
                                    "3", -1);
  gtk_tree_store_insert_with_values(store, nullptr, nullptr, -1, 0, "Bread", 1, "2", 2, TRUE, -1);
  GtkTreeView* tree =
      GTK_TREE_VIEW(row(form, "Stock", gtk_tree_view_new_with_model(GTK_TREE_MODEL(store))));
  GtkCellRenderer* count = gtk_cell_renderer_text_new();
  GtkCellRenderer* box = gtk_cell_renderer_toggle_new();
  g_object_set(count, "editable", TRUE, nullptr);
  gtk_tree_view_insert_column_with_attributes(tree, -1, "Name", gtk_cell_renderer_text_new(),
                                              "text", 0, nullptr);
  gtk_tree_view_insert_column_with_attributes(tree, -1, "Count", count, "text", 1, nullptr);
  gtk_tree_view_insert_column_with_attributes(tree, -1, "Done", box, "visible", 2, nullptr);
  gtk_tree_view_column_set_clickable(gtk_tree_view_get_column(tree, 0), TRUE);
  on(gtk_tree_view_get_column(tree, 0), "clicked", outcome("sorted"));
  on(count, "edited", outcome("edited"));
  on(box, "toggled", outcome("ticked"));
  on(gtk_tree_view_get_selection(tree), "changed", [tree, selected = outcome("selected")] {
    g_autoptr(GtkTreePath) bread = gtk_tree_path_new_from_string("1");
    if (gtk_tree_selection_path_is_selected(gtk_tree_view_get_selection(tree), bread) != 0) {
      selected();
    }
  });
}

void enabling() {
  const auto locked = [](const char* name) {
    GtkWidget* made =
        add(form, button(name, outcome(std::string(g_ascii_strdown(name, -1)) + "-done")));
    gtk_widget_set_sensitive(made, FALSE);
    return made;
  };
  GtkWidget* text = row(form, "Text", gtk_text_view_new());
  gtk_widget_set_size_request(text, 100, 60);
  g_object_bind_property(gtk_text_view_get_buffer(GTK_TEXT_VIEW(text)), "has-selection",
                         locked("Quote"), "sensitive", G_BINDING_DEFAULT);
  add(form, button("Add", [count = 0, total = locked("Total")]() mutable {
        gtk_widget_set_sensitive(total, ++count >= 4 ? TRUE : FALSE);
      }));
  static int stage = 0;
  add(form, button("Load", [] { stage = std::max(stage, 1); }));
  add(form, button("Aim", [] { stage = stage == 1 ? 2 : stage; }));
  add(form, button("Arm", [fire = locked("Fire")] {
        gtk_widget_set_sensitive(fire, stage == 2 ? TRUE : FALSE);
      }));
  locked("Never");
}

void inputs() {
  GtkEntry* name = GTK_ENTRY(row(form, "Name", gtk_entry_new()));
  GtkEntry* age = GTK_ENTRY(row(form, "Age", gtk_entry_new()));
  GtkSpinButton* copies =
      GTK_SPIN_BUTTON(row(form, "Copies", gtk_spin_button_new_with_range(1, 20, 1)));
  gtk_entry_set_text(name, "Ann");
  gtk_entry_set_text(age, "30");
  gtk_spin_button_set_value(copies, 5);
  const std::vector<std::pair<Action, std::function<bool()>>> paths{
      {outcome("empty"), [name] { return gtk_entry_get_text_length(name) == 0; }},
      {outcome("long"), [name] { return gtk_entry_get_text_length(name) > 255; }},
      {outcome("non-latin"), [name] { return g_str_is_ascii(gtk_entry_get_text(name)) == 0; }},
      {outcome("no-number"), [age] { return g_ascii_isalpha(*gtk_entry_get_text(age)); }},
      {outcome("least"), [copies] { return gtk_spin_button_get_value_as_int(copies) == 1; }},
      {outcome("most"), [copies] { return gtk_spin_button_get_value_as_int(copies) == 20; }}};
  add(form, button("Submit", [paths] {
        for (const auto& [report, is_taken] : paths) {
          if (is_taken()) {
            report();
          }
        }
      }));
}

/// Empty if it is cancelled.
std::string choose_file(const char* title, GtkFileChooserAction action, const char* pattern,
                        GtkWidget* extra = nullptr) {
  GtkWidget* chooser = gtk_file_chooser_dialog_new(
      title, window, action, "Cancel", GTK_RESPONSE_CANCEL, "OK", GTK_RESPONSE_ACCEPT, nullptr);
  GtkFileFilter* filter = gtk_file_filter_new();
  gtk_file_filter_add_pattern(filter, pattern);
  gtk_file_chooser_add_filter(GTK_FILE_CHOOSER(chooser), filter);
  gtk_file_chooser_set_extra_widget(GTK_FILE_CHOOSER(chooser), extra);
  std::string path = gtk_dialog_run(GTK_DIALOG(chooser)) == GTK_RESPONSE_ACCEPT
                         ? gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(chooser))
                         : "";
  gtk_widget_destroy(chooser);
  return path;
}

void files() {
  add(form, button("Open", [shown = label("opened")] {
        if (std::string line;
            std::ifstream(choose_file("Load", GTK_FILE_CHOOSER_ACTION_OPEN, "*.csv")) >> line) {
          gtk_label_set_text(shown, line.substr(0, faulty ? 3 : 4).c_str());
        }
      }));
  add(form, button("Save", [] {
        std::ofstream(choose_file("Store", GTK_FILE_CHOOSER_ACTION_SAVE, "*.note"))
            << "total " << (faulty ? 4 : 3) << ", id x"
            << 100'000 + std::random_device()() % 900'000 << "\n";
      }));
}

void search_dialog(GtkTextBuffer* text) {
  GtkWidget* search = gtk_dialog_new();
  gtk_window_set_title(GTK_WINDOW(search), "Search");
  gtk_window_set_modal(GTK_WINDOW(search), TRUE);
  g_signal_connect(search, "delete-event", G_CALLBACK(gtk_widget_hide_on_delete), nullptr);
  GtkWidget* rows = gtk_dialog_get_content_area(GTK_DIALOG(search));
  GtkWidget* word = row(rows, "Word", gtk_entry_new());
  GtkWidget* exact = add(rows, gtk_check_button_new_with_label("Exact"));
  add(rows, button("Go", [=, matched = outcome("matched")] {
        g_autofree gchar* content = nullptr;
        g_object_get(text, "text", &content, nullptr);
        const std::string wanted = gtk_entry_get_text(GTK_ENTRY(word));
        if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(exact)) != 0 && !wanted.empty() &&
            wanted == content) {
          matched();
        }
      }));
  add(form, button("Find", [search] { gtk_widget_show_all(search); }));
}

void editing() {
  auto* text = GTK_TEXT_VIEW(row(form, "Text", gtk_text_view_new()));
  GtkTextBuffer* buffer = gtk_text_view_get_buffer(text);
  gtk_text_view_set_wrap_mode(text, GTK_WRAP_WORD);
  on_each<GdkEventKey>(text, "key-press-event",
                       [buffer, indented = outcome("indented")](GdkEventKey* event) {
                         GtkTextIter start;
                         GtkTextIter end;
                         gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
                         if (event->keyval == GDK_KEY_Tab &&
                             gtk_text_iter_get_line(&start) < gtk_text_iter_get_line(&end)) {
                           indented();
                         }
                       });
  add(form, button("Narrow", [text] {
        gtk_text_view_set_tabs(
            text, pango_tab_array_new_with_positions(1, TRUE, PANGO_TAB_LEFT, faulty ? 40 : 20));
      }));
  search_dialog(buffer);
  auto* listing = GTK_TEXT_VIEW(row(form, "Listing", gtk_text_view_new()));
  gtk_text_view_set_editable(listing, FALSE);
  add(form, button("Number", [listing] {
        gtk_text_view_set_border_window_size(listing, GTK_TEXT_WINDOW_LEFT, faulty ? 30 : 20);
      }));
  auto* grid = GTK_GRID(add(form, gtk_grid_new()));
  gtk_grid_attach(grid, gtk_label_new("Lines"), 0, 0, 1, 1);
  GtkWidget* count = gtk_label_new("12");
  gtk_widget_set_no_show_all(count, TRUE);
  gtk_grid_attach(grid, count, faulty ? 0 : 1, 0, 1, 1);
  add(form, button("Count", [count] { gtk_widget_show(count); }));
  add(form, button("Import", [] {
        choose_file("Load", GTK_FILE_CHOOSER_ACTION_OPEN, faulty ? "*.tsv" : "*.csv");
      }));
  add(form, button("Export", [] {
        GtkWidget* compress = gtk_check_button_new_with_label("Compress");
        gtk_widget_set_tooltip_text(compress, faulty ? "wrong" : "right");
        choose_file("Store", GTK_FILE_CHOOSER_ACTION_SAVE, "*", compress);
      }));
}

void set_style(GtkLabel* widget, const char* rules) {
  GtkCssProvider* sheet = gtk_css_provider_new();
  gtk_css_provider_load_from_data(sheet, rules, -1, nullptr);
  gtk_style_context_add_provider(gtk_widget_get_style_context(GTK_WIDGET(widget)),
                                 GTK_STYLE_PROVIDER(sheet),
                                 GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void looks() {
  add(form, button("Embolden", [shown = label("font")] {
        set_style(shown, faulty ? "" : "* { font-weight: bold }");
      }));
  add(form, button("Warn", [shown = label("colour")] {
        set_style(shown, faulty ? "* { color: #00ff00 }" : "* { color: #ff0000 }");
      }));
  GtkTextView* text = GTK_TEXT_VIEW(row(form, "Rich", gtk_text_view_new()));
  gtk_text_view_set_editable(text, FALSE);
  add(form, button("Format", [buffer = gtk_text_view_get_buffer(text)] {
        GtkTextIter start;
        gtk_text_buffer_set_text(buffer, "", 0);
        gtk_text_buffer_get_start_iter(buffer, &start);
        gtk_text_buffer_insert_markup(buffer, &start, faulty ? "one <b>two</b>" : "one <i>two</i>",
                                      -1);
      }));
  GtkListStore* store = gtk_list_store_new(2, G_TYPE_STRING, G_TYPE_STRING);
  GtkTreeIter cell;
  gtk_list_store_insert_with_values(store, &cell, -1, 0, "12", -1);
  gtk_tree_view_insert_column_with_attributes(
      GTK_TREE_VIEW(row(form, "Cells", gtk_tree_view_new_with_model(GTK_TREE_MODEL(store)))), 0,
      "Sum", gtk_cell_renderer_text_new(), "text", 0, "foreground", 1, nullptr);
  add(form, button("Mark", [store, cell]() mutable {
        gtk_list_store_set(store, &cell, 1, faulty ? "#0000ff" : "#ff0000", -1);
      }));
  GtkWidget* lamp = add(form, gtk_button_new_with_label("Lamp"));
  on(lamp, "clicked", [lamp] {
    GdkPixbuf* square = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 16, 16);
    gdk_pixbuf_fill(square, faulty ? 0x0000ffff : 0x00ff00ff);
    gtk_button_set_image(GTK_BUTTON(lamp), gtk_image_new_from_pixbuf(square));
  });
  add(form,
      button("Complain", [] { faulty ? gtk_widget_show(nullptr) : g_printerr("harmless\n"); }));
  add(form, button("Recover", [] {
        if (!faulty) {
          gtk_widget_hide(nullptr);
        }
      }));
}

void placing() {
  add(form,
      button("Shift", [] { gtk_window_move(window, faulty ? 300 : 100, faulty ? -10 : 100); }));
  add(form, button("Raise", [] { gtk_window_move(window, 100, faulty ? -200 : 0); }));
}

} // namespace

int main(int count, char** arguments) {
  gtk_init(&count, &arguments);
  faulty = count > 2;
  window = GTK_WINDOW(on(gtk_window_new(GTK_WINDOW_TOPLEVEL), "destroy", gtk_main_quit));
  gtk_window_set_title(window, "Faults");
  form = add(GTK_WIDGET(window), gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
  const std::map<std::string, void (*)()> scenes{
      {"mouse", mouse},       {"keys", keys},       {"rows", rows},
      {"enabling", enabling}, {"inputs", inputs},   {"files", files},
      {"looks", looks},       {"editing", editing}, {"placing", placing}};
  scenes.at(arguments[1])();
  gtk_widget_show_all(GTK_WIDGET(window));
  gtk_main();
}
