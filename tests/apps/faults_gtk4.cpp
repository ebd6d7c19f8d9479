// The faults of faults_gtk.cpp's editor that the agent reads in another way in GTK 4. An argument
// switches them on.

#include "gtk4_helpers.h"

int main(int count, char** /*arguments*/) {
  gtk_init();
  const bool faulty = count > 1;
  GtkWindow* window = nullptr;
  GtkWidget* form = make_window(window, "Faults");

  auto* listing = GTK_TEXT_VIEW(row(form, "Listing", gtk_text_view_new()));
  gtk_text_view_set_editable(listing, FALSE);
  gtk_widget_set_size_request(GTK_WIDGET(listing), 200, 60);
  GtkWidget* gutter = gtk_drawing_area_new();
  gtk_widget_set_size_request(gutter, 20, -1);
  const auto paint = +[](GtkDrawingArea*, cairo_t* painter, int, int, gpointer is_red) {
    cairo_set_source_rgb(painter, is_red != nullptr ? 1 : 0, 0, 0);
    cairo_paint(painter);
  };
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(gutter), paint, faulty ? gutter : nullptr,
                                 nullptr);
  add(form,
      button("Number", [=] { gtk_text_view_set_gutter(listing, GTK_TEXT_WINDOW_LEFT, gutter); }));

  auto* grid = GTK_GRID(add(form, gtk_grid_new()));
  gtk_grid_attach(grid, gtk_label_new("Lines"), 0, 0, 1, 1);
  GtkWidget* lines = gtk_label_new("12");
  gtk_widget_hide(lines);
  gtk_grid_attach(grid, lines, faulty ? 0 : 1, 0, 1, 1);
  add(form, button("Count", [lines] { gtk_widget_show(lines); }));
  run(window);
}
