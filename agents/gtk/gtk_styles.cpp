#include "gtk/gtk_styles.h"

#include "gtk/gtk_pixels.h"
#include "loop/album.h"
#include "loop/format_list.h"

#include <algorithm>
#include <cmath>

namespace guidart::agent::gtk {
namespace {

constexpr int most_stretches = 5000;

std::string name_of(const GdkRGBA& colour) {
  const auto byte = [](double part) { return static_cast<std::uint32_t>(std::lround(part * 255)); };
  return colour_name(byte(colour.red) << 16U | byte(colour.green) << 8U | byte(colour.blue));
}

std::string words_at(PangoAttrIterator* place) {
  g_autoptr(PangoFontDescription) font = pango_font_description_new();
  pango_attr_iterator_get_font(place, font, nullptr, nullptr);
  std::string words;
  add_font(words, font);
  if (const PangoAttribute* scale = pango_attr_iterator_get(place, PANGO_ATTR_SCALE)) {
    add_scale(words, reinterpret_cast<const PangoAttrFloat*>(scale)->value);
  }
  add_word(words, "underlined", pango_attr_iterator_get(place, PANGO_ATTR_UNDERLINE) != nullptr);
  add_word(words, "struck out",
           pango_attr_iterator_get(place, PANGO_ATTR_STRIKETHROUGH) != nullptr);
  for (const auto& [what, type] :
       {std::pair("colour", PANGO_ATTR_FOREGROUND), {"background", PANGO_ATTR_BACKGROUND}}) {
    if (const PangoAttribute* attribute = pango_attr_iterator_get(place, type)) {
      const PangoColor& colour = reinterpret_cast<const PangoAttrColor*>(attribute)->color;
      const auto part = [](guint16 value) { return static_cast<float>(value) / 65535; };
      const GdkRGBA rgba{part(colour.red), part(colour.green), part(colour.blue), 1};
      add_colour(words, what, &rgba);
    }
  }
  return words;
}

void for_each_stretch(PangoAttrList* attributes, const std::string& text,
                      const std::function<void(const std::string&, const std::string&)>& visit) {
  if (attributes == nullptr) {
    return;
  }
  g_autoptr(PangoAttrIterator) place = pango_attr_list_get_iterator(attributes);
  do {
    int start = 0;
    int end = 0;
    pango_attr_iterator_range(place, &start, &end);
    if (start < std::ssize(text)) {
      visit(text.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start)),
            words_at(place));
    }
  } while (pango_attr_iterator_next(place) != 0);
}

} // namespace

void add_colour(std::string& words, const char* what, const GdkRGBA* colour) {
  if (colour != nullptr && colour->alpha > 0) {
    add_word(words, what + (" " + name_of(*colour)));
  }
}

void add_font(std::string& words, const PangoFontDescription* font) {
  if (font == nullptr || pango_font_description_get_set_fields(font) == 0) {
    return;
  }
  const std::string family = text_of(pango_font_description_get_family(font));
  const int size = pango_font_description_get_size(font);
  add_word(words, family, !family.empty());
  add_word(
      words,
      take(g_strdup_printf("%.4g %s", pango_units_to_double(size),
                           pango_font_description_get_size_is_absolute(font) != 0 ? "px" : "pt")),
      size != 0);
  add_word(words, "bold", pango_font_description_get_weight(font) > PANGO_WEIGHT_MEDIUM);
  add_word(words, "italic", pango_font_description_get_style(font) != PANGO_STYLE_NORMAL);
}

void add_scale(std::string& words, double scale) {
  add_word(words, "size " + std::to_string(std::lround(scale * 100)) + "%", scale != 1);
}

std::string style_of(GtkWidget* widget) {
  GtkWindow* owner =
      GTK_IS_WINDOW(widget) ? gtk_window_get_transient_for(GTK_WINDOW(widget)) : nullptr;
  GtkWidget* window = owner != nullptr ? GTK_WIDGET(owner) : window_of(widget);
  const Look usual = widget != window ? look_of(window) : Look{};
  Look own = look_of(widget);
  if (GtkWidget* label = GTK_IS_BUTTON(widget) ? content_of(widget) : nullptr;
      GTK_IS_LABEL(label)) {
    const Look inner = look_of(label);
    own = {inner.font, inner.colour, own.background};
  }
  std::string words;
  add_word(words, own.font, own.font != usual.font);
  // The theme greys out what is disabled.
  if (gtk_widget_is_sensitive(widget) != 0) {
    add_word(words, own.colour, own.colour != usual.colour && !own.colour.empty());
    add_word(words, own.background, own.background != usual.background && !own.background.empty());
  }
  return words;
}

std::string formats_of(GtkTextBuffer* buffer) {
  FormatList formats;
  GtkTextIter start;
  gtk_text_buffer_get_start_iter(buffer, &start);
  for (int count = 0;
       count < most_stretches && !formats.is_full() && gtk_text_iter_is_end(&start) == 0; ++count) {
    GtkTextIter end = start;
    gtk_text_iter_forward_to_tag_toggle(&end, nullptr);
    const std::string words = words_at(start);
    std::string text = words.empty() ? "" : take(gtk_text_iter_get_visible_text(&start, &end));
    std::ranges::replace(text, '\n', ' ');
    formats.add_text(gtk_text_iter_get_line(&start), text, words);
    start = end;
  }
  return formats.take();
}

std::string formats_of(GtkLabel* label) {
  FormatList formats;
  if (gtk_label_get_use_markup(label) != 0 || gtk_label_get_attributes(label) != nullptr) {
    std::string text = gtk_label_get_text(label);
    std::ranges::replace(text, '\n', ' ');
    for_each_stretch(pango_layout_get_attributes(gtk_label_get_layout(label)), text,
                     [&](const std::string& part, const std::string& words) {
                       formats.add_text(0, part, words);
                     });
  }
  return formats.take();
}

std::string look_of(const std::vector<GtkCellRenderer*>& renderers) {
  std::string words;
  const auto add_if_set = [&](GtkCellRenderer* cell, const char* what, const std::string& name) {
    if (property_of<gboolean>(cell, (name + "-set").c_str()) != 0) {
      g_autoptr(GdkRGBA) colour = property_of<GdkRGBA*>(cell, (name + "-rgba").c_str());
      add_colour(words, what, colour);
    }
  };
  for (GtkCellRenderer* cell : renderers) {
    add_if_set(cell, "background", "cell-background");
    if (GTK_IS_CELL_RENDERER_PIXBUF(cell)) {
      std::string name = take(property_of<gchar*>(cell, "icon-name"));
      name = name.empty() ? image_in(cell) : name;
      add_word(words, "icon " + name, !name.empty());
    } else if (GTK_IS_CELL_RENDERER_TEXT(cell)) {
      g_autoptr(PangoFontDescription) font = property_of<PangoFontDescription*>(cell, "font-desc");
      g_autoptr(PangoAttrList) markup = property_of<PangoAttrList*>(cell, "attributes");
      add_font(words, font);
      add_word(words, "struck out", property_of<gboolean>(cell, "strikethrough") != 0);
      add_if_set(cell, "colour", "foreground");
      add_if_set(cell, "background", "background");
      for_each_stretch(
          markup, take(property_of<gchar*>(cell, "text")),
          [&](const std::string&, const std::string& own) { add_word(words, own, !own.empty()); });
    }
  }
  return words;
}

std::string display_of(GtkTextView* view) {
  std::string words;
  if (PangoTabArray* tabs = gtk_text_view_get_tabs(view)) {
    int width = 0;
    if (pango_tab_array_get_size(tabs) > 0) {
      pango_tab_array_get_tab(tabs, 0, nullptr, &width);
    }
    int space = 0;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(view), " ");
    pango_layout_get_size(layout, &space, nullptr);
    const int scale = pango_tab_array_get_positions_in_pixels(tabs) != 0 ? PANGO_SCALE : 1;
    add_word(words, tabs_in_spaces(width * scale, space));
    pango_tab_array_free(tabs);
  }
  add_word(words, "wraps within words", gtk_text_view_get_wrap_mode(view) == GTK_WRAP_CHAR);
  add_word(words, "overwrites", gtk_text_view_get_overwrite(view) != 0);
  add_word(words, "no caret", gtk_text_view_get_cursor_visible(view) == 0);
  GtkTextMark* anchor = gtk_text_buffer_get_selection_bound(gtk_text_view_get_buffer(view));
  add_word(words, "a caret at the selection's anchor", gtk_text_mark_get_visible(anchor) != 0);
  return words;
}

} // namespace guidart::agent::gtk
