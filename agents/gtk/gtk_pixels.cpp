#include "gtk/gtk_pixels.h"

#include "loop/album.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

// Neither black nor white, so that both show on it.
constexpr double ground = 0.75;

std::string name_of(int width, int height, const std::function<void(cairo_t*)>& paint) {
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
                    static_cast<std::size_t>(cairo_image_surface_get_stride(surface))});
  cairo_surface_destroy(surface);
  return name;
}

bool has_own_drawing(GtkWidget* widget) {
  GType base = G_OBJECT_TYPE(widget);
  while (!is_gtk_class(base)) {
    base = g_type_parent(base);
  }
  return GTK_WIDGET_GET_CLASS(widget)->draw != GTK_WIDGET_CLASS(g_type_class_peek(base))->draw;
}

void read_image(GtkImage* image, Node& node) {
  std::string name = take(property_of<gchar*>(image, "icon-name"));
  g_autoptr(GIcon) icon = property_of<GIcon*>(image, "gicon");
  if (G_IS_THEMED_ICON(icon)) {
    name = text_of(g_themed_icon_get_names(G_THEMED_ICON(icon))[0]);
  }
  node.set("icon", !name.empty() ? name : take(property_of<gchar*>(image, "stock")));
  if (gtk_image_get_storage_type(image) == GTK_IMAGE_PIXBUF) {
    node.set("image", image_of(gtk_image_get_pixbuf(image)));
  }
}

} // namespace

bool is_canvas(GtkWidget* widget) {
  if (GTK_IS_EVENT_BOX(widget) || GTK_IS_LAYOUT(widget)) {
    return has_handler(widget, "draw") || has_handler(widget, "button-press-event") ||
           has_own_drawing(widget);
  }
  return GTK_IS_ICON_VIEW(widget) || GTK_IS_CALENDAR(widget) || GTK_IS_LEVEL_BAR(widget) ||
         has_own_drawing(widget);
}

std::string pixels_of(GtkWidget* widget) {
  const GdkRectangle area = shown_area(widget);
  if (area.width == 0 || std::ranges::any_of(children_of(widget), gtk_widget_get_mapped)) {
    return {};
  }
  return name_of(area.width, area.height, [&](cairo_t* painter) {
    cairo_translate(painter, -area.x, -area.y);
    gtk_widget_draw(widget, painter);
  });
}

std::string image_of(GdkPixbuf* pixbuf) {
  if (pixbuf == nullptr) {
    return {};
  }
  return name_of(gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf),
                 [&](cairo_t* painter) {
                   gdk_cairo_set_source_pixbuf(painter, pixbuf, 0, 0);
                   cairo_paint(painter);
                 });
}

void read_icon(GtkWidget* widget, Node& node) {
  if (GTK_IS_IMAGE(widget)) {
    read_image(GTK_IMAGE(widget), node);
    return;
  }
  const std::size_t known = node.properties.size();
  for (GtkWidget* child : children_of(widget)) {
    if (node.properties.size() == known) {
      read_icon(child, node);
    }
  }
}

std::string sample_rendering() {
  return name_of(400, 120, [](cairo_t* painter) {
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
