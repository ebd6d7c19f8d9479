#include "gtk/gtk_pixels.h"
#include "gtk/gtk_styles.h"
#include "loop/format_list.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

constexpr int largest_image = 1024;
constexpr int side_of_a_swatch = 8;

void draw_paintable(GdkPaintable* paintable, int width, int height, cairo_t* painter) {
  GtkSnapshot* snapshot = gtk_snapshot_new();
  gdk_paintable_snapshot(paintable, snapshot, width, height);
  if (GskRenderNode* drawing = gtk_snapshot_free_to_node(snapshot)) {
    gsk_render_node_draw(drawing, painter);
    gsk_render_node_unref(drawing);
  }
}

/// Any other paintable may be a video or an animation.
std::string image_of(GdkPaintable* paintable) {
  if (!GDK_IS_TEXTURE(paintable)) {
    return {};
  }
  // A texture never changes.
  static const GQuark key = g_quark_from_static_string("guidart-picture");
  if (g_object_get_qdata(G_OBJECT(paintable), key) == nullptr) {
    const int width = std::min(gdk_paintable_get_intrinsic_width(paintable), largest_image);
    const int height = std::min(gdk_paintable_get_intrinsic_height(paintable), largest_image);
    const std::string name = name_painting(width, height, [&](cairo_t* painter) {
      draw_paintable(paintable, width, height, painter);
    });
    g_object_set_qdata_full(G_OBJECT(paintable), key, g_strdup(name.c_str()), g_free);
  }
  return static_cast<const char*>(g_object_get_qdata(G_OBJECT(paintable), key));
}

/// GTK 4 tells a background only by drawing it.
const GdkRGBA* colour_in(const GskRenderNode* drawing) {
  switch (drawing != nullptr ? gsk_render_node_get_node_type(drawing) : GSK_NOT_A_RENDER_NODE) {
  case GSK_COLOR_NODE:
    return gsk_color_node_get_color(drawing);
  case GSK_ROUNDED_CLIP_NODE:
    return colour_in(gsk_rounded_clip_node_get_child(drawing));
  default:
    return nullptr;
  }
}

bool is_set(GtkTextTag* tag, const std::string& name) {
  return property_of<gboolean>(tag, (name + "-set").c_str()) != 0;
}

void add_words_of(GtkTextTag* tag, std::string& words) {
  const auto number = [tag](const char* name) {
    return is_set(tag, name) ? property_of<int>(tag, name) : 0;
  };
  g_autoptr(PangoFontDescription) font = property_of<PangoFontDescription*>(tag, "font-desc");
  add_font(words, font);
  add_scale(words, is_set(tag, "scale") ? property_of<double>(tag, "scale") : 1);
  add_word(words, "underlined", number("underline") != PANGO_UNDERLINE_NONE);
  add_word(words, "struck out", number("strikethrough") != 0);
  add_word(words, number("rise") > 0 ? "superscript" : "subscript", number("rise") != 0);
  for (const auto& [what, name] :
       {std::pair("colour", "foreground"), {"background", "background"}}) {
    g_autoptr(GdkRGBA) colour =
        is_set(tag, name) ? property_of<GdkRGBA*>(tag, (name + std::string("-rgba")).c_str())
                          : nullptr;
    add_colour(words, what, colour);
  }
  add_word(words, "centred", number("justification") == GTK_JUSTIFY_CENTER);
  add_word(words, "right", number("justification") == GTK_JUSTIFY_RIGHT);
  add_word(words, "justified", number("justification") == GTK_JUSTIFY_FILL);
  add_word(words, "indent " + std::to_string(number("left-margin")), number("left-margin") != 0);
}

} // namespace

Look look_of(GtkWidget* widget) {
  GtkStyleContext* style = gtk_widget_get_style_context(widget);
  GdkRGBA colour{};
  gtk_style_context_get_color(style, &colour);
  GtkSnapshot* snapshot = gtk_snapshot_new();
  gtk_snapshot_render_background(snapshot, style, 0, 0, side_of_a_swatch, side_of_a_swatch);
  g_autoptr(GskRenderNode) background = gtk_snapshot_free_to_node(snapshot);
  Look look;
  add_font(look.font, pango_context_get_font_description(gtk_widget_get_pango_context(widget)));
  add_colour(look.colour, "colour", &colour);
  add_colour(look.background, "background", colour_in(background));
  return look;
}

std::string words_at(const GtkTextIter& place) {
  g_autoptr(GSList) tags = gtk_text_iter_get_tags(&place);
  std::string words;
  for (const GSList* link = tags; link != nullptr; link = link->next) {
    add_words_of(GTK_TEXT_TAG(link->data), words);
  }
  return words;
}

bool is_canvas(GtkWidget* widget) {
  return GTK_IS_ICON_VIEW(widget) || GTK_IS_LEVEL_BAR(widget) || is_a(widget, "GtkColorSwatch") ||
         GTK_WIDGET_GET_CLASS(widget)->snapshot != gtk_class_of(widget)->snapshot ||
         takes_presses(widget);
}

void draw(GtkWidget* widget, cairo_t* painter) {
  g_autoptr(GdkPaintable) look = gtk_widget_paintable_new(widget);
  const GdkRectangle bounds = bounds_of(widget);
  cairo_translate(painter, bounds.x, bounds.y);
  draw_paintable(look, bounds.width, bounds.height, painter);
}

int gutter_width_of(GtkTextView* view) {
  GtkWidget* gutter = gtk_text_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT);
  return gutter != nullptr ? gtk_widget_get_width(gutter) : 0;
}

bool read_image(GtkWidget* widget, Node& node) {
  if (GTK_IS_IMAGE(widget)) {
    node.set("icon", icon_name_of(GTK_IMAGE(widget)));
    node.set("image", image_of(gtk_image_get_paintable(GTK_IMAGE(widget))));
  } else if (GTK_IS_PICTURE(widget)) {
    node.set("image", image_of(gtk_picture_get_paintable(GTK_PICTURE(widget))));
  }
  return GTK_IS_IMAGE(widget) || GTK_IS_PICTURE(widget);
}

std::string image_in(GtkCellRenderer* cell) {
  g_autoptr(GdkTexture) texture = property_of<GdkTexture*>(cell, "texture");
  return image_of(GDK_PAINTABLE(texture));
}

} // namespace guidart::agent::gtk
