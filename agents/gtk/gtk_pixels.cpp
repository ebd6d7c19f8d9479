#include "gtk/gtk_pixels.h"

#include "loop/album.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

// Neither black nor white, so that both show on it.
constexpr double ground = 0.75;
// Anything narrower is a margin.
constexpr int narrowest_gutter = 6;
constexpr int widest_gutter = 100;

} // namespace

std::string name_painting(int width, int height, const std::function<void(cairo_t*)>& paint,
                          unsigned layout) {
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t* painter = cairo_create(surface);
  cairo_set_source_rgb(painter, ground, ground, ground);
  cairo_paint(painter);
  cairo_set_source_rgb(painter, 0, 0, 0);
  paint(painter);
  cairo_destroy(painter);
  cairo_surface_flush(surface);
  std::string name =
      name_picture({cairo_image_surface_get_data(surface), cairo_image_surface_get_width(surface),
                    cairo_image_surface_get_height(surface),
                    static_cast<std::size_t>(cairo_image_surface_get_stride(surface))},
                   layout);
  cairo_surface_destroy(surface);
  return name;
}

std::string pixels_of(GtkWidget* widget) {
  const GdkRectangle area = shown_area(widget);
  if (area.width == 0 || std::ranges::any_of(children_of(widget), gtk_widget_get_mapped)) {
    return {};
  }
  return name_painting(area.width, area.height, [&](cairo_t* painter) {
    cairo_translate(painter, -area.x, -area.y);
    draw(widget, painter);
  });
}

std::string gutter_of(GtkTextView* view) {
  const int width = gutter_width_of(view);
  const GdkRectangle area = shown_area(GTK_WIDGET(view));
  if (width < narrowest_gutter || area.width == 0) {
    return {};
  }
  // The view's width decides where lines wrap, and so where their numbers stand.
  return name_painting(
      widest_gutter, area.height,
      [&](cairo_t* painter) {
        cairo_rectangle(painter, 0, 0, width, area.height);
        cairo_clip(painter);
        cairo_translate(painter, 0, -area.y);
        draw(GTK_WIDGET(view), painter);
      },
      static_cast<unsigned>(area.width));
}

void read_icon(GtkWidget* widget, Node& node) {
  if (read_image(widget, node)) {
    return;
  }
  const std::size_t known = node.properties.size();
  for (GtkWidget* child : children_of(widget)) {
    if (node.properties.size() == known) {
      read_icon(child, node);
    }
  }
}

std::string icon_name_of(GtkImage* image) {
  g_autoptr(GIcon) icon = property_of<GIcon*>(image, "gicon");
  return G_IS_THEMED_ICON(icon) ? text_of(g_themed_icon_get_names(G_THEMED_ICON(icon))[0])
                                : take(property_of<gchar*>(image, "icon-name"));
}

std::string sample_rendering() {
  return name_painting(400, 120, [](cairo_t* painter) {
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(painter);
    for (const char* family : {"Sans 10", "Serif 10", "Monospace 10"}) {
      g_autoptr(PangoFontDescription) font = pango_font_description_from_string(family);
      pango_layout_set_font_description(layout, font);
      pango_layout_set_text(layout, "Quick fjord, 0123: Größe", -1);
      pango_cairo_show_layout(painter, layout);
      cairo_translate(painter, 0, 30);
    }
  });
}

} // namespace guidart::agent::gtk
