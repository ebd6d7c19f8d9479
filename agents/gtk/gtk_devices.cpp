#include "gtk/gtk_devices.h"

namespace guidart::agent::gtk {

void move_pointer(GtkWidget* widget, GdkPoint point) {
  point = on_screen(widget, point);
  x11::move_pointer(x_display(), point.x, point.y);
}

std::string click(GtkWidget* widget, Click kind) {
  const std::optional<GdkPoint> point = exposed_point(widget);
  if (point) {
    move_pointer(widget, *point);
    x11::click_button(x_display(), kind);
  }
  return point ? "" : out_of_reach;
}

void scroll_into_view(GtkWidget* widget) {
  const GdkRectangle bounds = bounds_of(widget);
  for (GtkWidget* outer = gtk_widget_get_parent(widget); outer != nullptr;
       outer = gtk_widget_get_parent(outer)) {
    GdkPoint corner{bounds.x, bounds.y};
    if (GTK_IS_VIEWPORT(outer) && translate(widget, content_of(outer), corner)) {
      gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(outer)), corner.y,
                                corner.y + bounds.height);
      gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(outer)), corner.x,
                                corner.x + bounds.width);
    }
  }
}

void park_pointer() { x11::park_pointer(x_display()); }

void press_keys(GtkWidget* window, const std::string& keys) {
  const x11::Keystroke stroke = x11::keystroke_named(keys);
  press_key(window, stroke.key, stroke.modifiers);
}

std::string name_of_keys(guint key, guint modifiers) {
  const gunichar character = gdk_keyval_to_unicode(gdk_keyval_to_upper(key));
  return x11::name_of({key, modifiers},
                      g_unichar_isgraph(character) != 0 && key < GDK_KEY_KP_Space
                          ? take(g_ucs4_to_utf8(&character, 1, nullptr, nullptr, nullptr))
                          : text_of(gdk_keyval_name(key)));
}

void type_text(GtkWidget* window, const std::string& text) {
  for (const char* rest = text.c_str(); *rest != '\0'; rest = g_utf8_next_char(rest)) {
    press_key(window,
              *rest == '\n' ? GDK_KEY_Return : gdk_unicode_to_keyval(g_utf8_get_char(rest)));
  }
}

void replace_text(GtkWidget* window, const std::string& text) {
  press_key(window, GDK_KEY_a, GDK_CONTROL_MASK);
  if (text.empty()) {
    press_key(window, GDK_KEY_BackSpace);
  }
  type_text(window, text);
}

} // namespace guidart::agent::gtk
