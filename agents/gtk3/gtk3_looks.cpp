#include "gtk/gtk_pixels.h"
#include "gtk/gtk_styles.h"
#include "loop/format_list.h"

namespace guidart::agent::gtk {
namespace {

bool has_own_drawing(GtkWidget* widget) {
  return GTK_WIDGET_GET_CLASS(widget)->draw != gtk_class_of(widget)->draw;
}

std::string image_of(GdkPixbuf* pixbuf) {
  if (pixbuf == nullptr) {
    return {};
  }
  return name_painting(gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf),
                       [&](cairo_t* painter) {
                         gdk_cairo_set_source_pixbuf(painter, pixbuf, 0, 0);
                         cairo_paint(painter);
                       });
}

} // namespace

Look look_of(GtkWidget* widget) {
  GtkStyleContext* style = gtk_widget_get_style_context(widget);
  g_autoptr(PangoFontDescription) font = nullptr;
  g_autoptr(GdkRGBA) colour = nullptr;
  g_autoptr(GdkRGBA) background = nullptr;
  gtk_style_context_get(style, gtk_style_context_get_state(style), "font", &font, "color", &colour,
                        "background-color", &background, nullptr);
  Look look;
  add_font(look.font, font);
  add_colour(look.colour, "colour", colour);
  add_colour(look.background, "background", background);
  return look;
}

std::string words_at(const GtkTextIter& place) {
  g_autoptr(GtkTextAttributes) look = gtk_text_attributes_new();
  look->font = pango_font_description_new();
  std::string words;
  if (gtk_text_iter_get_attributes(&place, look) == 0) {
    return words;
  }
  add_font(words, look->font);
  add_scale(words, look->font_scale);
  add_word(words, "underlined", look->appearance.underline != PANGO_UNDERLINE_NONE);
  add_word(words, "struck out", look->appearance.strikethrough != 0);
  add_word(words, look->appearance.rise > 0 ? "superscript" : "subscript",
           look->appearance.rise != 0);
  add_colour(words, "colour", look->appearance.rgba[1]);
  add_colour(words, "background", look->appearance.rgba[0]);
  add_word(words, "centred", look->justification == GTK_JUSTIFY_CENTER);
  add_word(words, "right", look->justification == GTK_JUSTIFY_RIGHT);
  add_word(words, "justified", look->justification == GTK_JUSTIFY_FILL);
  add_word(words, "indent " + std::to_string(look->left_margin), look->left_margin != 0);
  return words;
}

bool is_canvas(GtkWidget* widget) {
  if (GTK_IS_EVENT_BOX(widget) || GTK_IS_LAYOUT(widget)) {
    return has_handler(widget, "draw") || has_handler(widget, "button-press-event") ||
           has_own_drawing(widget);
  }
  return GTK_IS_ICON_VIEW(widget) || GTK_IS_CALENDAR(widget) || GTK_IS_LEVEL_BAR(widget) ||
         has_own_drawing(widget);
}

void draw(GtkWidget* widget, cairo_t* painter) { gtk_widget_draw(widget, painter); }

int gutter_width_of(GtkTextView* view) {
  return gtk_text_view_get_border_window_size(view, GTK_TEXT_WINDOW_LEFT);
}

bool read_image(GtkWidget* widget, Node& node) {
  if (!GTK_IS_IMAGE(widget)) {
    return false;
  }
  const std::string name = icon_name_of(GTK_IMAGE(widget));
  node.set("icon", !name.empty() ? name : take(property_of<gchar*>(widget, "stock")));
  if (gtk_image_get_storage_type(GTK_IMAGE(widget)) == GTK_IMAGE_PIXBUF) {
    node.set("image", image_of(gtk_image_get_pixbuf(GTK_IMAGE(widget))));
  }
  return true;
}

std::string image_in(GtkCellRenderer* cell) {
  g_autoptr(GdkPixbuf) pixbuf = property_of<GdkPixbuf*>(cell, "pixbuf");
  return image_of(pixbuf);
}

} // namespace guidart::agent::gtk
