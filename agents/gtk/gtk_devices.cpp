#include "gtk/gtk_devices.h"

#include <X11/extensions/XTest.h>
#include <algorithm>
#include <gdk/gdkx.h>

namespace guidart::agent::gtk {
namespace {

using Named = std::pair<std::string_view, guint>;
constexpr std::array<Named, 4> modifier_names{{{"Meta+", GDK_SUPER_MASK},
                                               {"Ctrl+", GDK_CONTROL_MASK},
                                               {"Alt+", GDK_MOD1_MASK},
                                               {"Shift+", GDK_SHIFT_MASK}}};
constexpr std::array<Named, 5> key_names{{{"Enter", GDK_KEY_Return},
                                          {"Space", GDK_KEY_space},
                                          {"Backspace", GDK_KEY_BackSpace},
                                          {"PgUp", GDK_KEY_Page_Up},
                                          {"PgDown", GDK_KEY_Page_Down}}};

Display* x_display() { return GDK_DISPLAY_XDISPLAY(gdk_display_get_default()); }

} // namespace

Click click_for(const std::string& action) {
  return action == "right-click"    ? Click::right
         : action == "double-click" ? Click::twice
                                    : Click::left;
}

void move_pointer(GdkWindow* window, GdkPoint point) {
  const int scale = gdk_window_get_scale_factor(window);
  gdk_window_get_root_coords(window, point.x, point.y, &point.x, &point.y);
  XTestFakeMotionEvent(x_display(), -1, point.x * scale, point.y * scale, CurrentTime);
}

void move_pointer(GtkWidget* widget, GdkPoint point) {
  GtkWidget* window = gtk_widget_get_toplevel(widget);
  gtk_widget_translate_coordinates(widget, window, point.x, point.y, &point.x, &point.y);
  move_pointer(gtk_widget_get_window(window), point);
}

void click_button(Click kind) {
  for (int clicks = kind == Click::twice ? 2 : 1; clicks > 0; --clicks) {
    for (const int down : {True, False}) {
      XTestFakeButtonEvent(x_display(), kind == Click::right ? Button3 : Button1, down,
                           CurrentTime);
    }
  }
}

void set_button(bool down) {
  XTestFakeButtonEvent(x_display(), Button1, down ? True : False, CurrentTime);
}

std::string click(GtkWidget* widget, Click kind) {
  const std::optional<GdkPoint> point = exposed_point(widget);
  if (point) {
    move_pointer(widget, *point);
    click_button(kind);
  }
  return point ? "" : out_of_reach;
}

void scroll_into_view(GtkWidget* widget) {
  for (GtkWidget* outer = gtk_widget_get_parent(widget); outer != nullptr;
       outer = gtk_widget_get_parent(outer)) {
    GdkPoint corner{};
    if (GTK_IS_VIEWPORT(outer) &&
        gtk_widget_translate_coordinates(widget, gtk_bin_get_child(GTK_BIN(outer)), 0, 0, &corner.x,
                                         &corner.y) != 0) {
      gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(outer)), corner.y,
                                corner.y + gtk_widget_get_allocated_height(widget));
      gtk_adjustment_clamp_page(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(outer)), corner.x,
                                corner.x + gtk_widget_get_allocated_width(widget));
    }
  }
}

void park_pointer() {
  const Screen* screen = DefaultScreenOfDisplay(x_display());
  XTestFakeMotionEvent(x_display(), -1, screen->width - 1, screen->height - 1, CurrentTime);
}

// Keys do not go through XTEST, which can only type what the keyboard's layout has.
void press_key(GtkWidget* window, guint key, guint modifiers) {
  GdkDisplay* display = gdk_display_get_default();
  g_autofree GdkKeymapKey* places = nullptr;
  int count = 0;
  gdk_keymap_get_entries_for_keyval(gdk_keymap_get_for_display(display), key, &places, &count);
  for (const GdkEventType type : {GDK_KEY_PRESS, GDK_KEY_RELEASE}) {
    GdkEvent* event = gdk_event_new(type);
    event->key.window = GDK_WINDOW(g_object_ref(gtk_widget_get_window(window)));
    event->key.time = static_cast<guint32>(g_get_monotonic_time() / 1000);
    event->key.keyval = key;
    event->key.state = modifiers | (count > 0 && places->level == 1 ? guint{GDK_SHIFT_MASK} : 0U);
    event->key.hardware_keycode = static_cast<guint16>(count > 0 ? places->keycode : 0);
    const gunichar character = gdk_keyval_to_unicode(key);
    event->key.string = g_ucs4_to_utf8(&character, 1, nullptr, nullptr, nullptr);
    event->key.length = static_cast<gint>(strlen(event->key.string));
    gdk_event_set_device(event, gdk_seat_get_keyboard(gdk_display_get_default_seat(display)));
    gdk_event_put(event);
    gdk_event_free(event);
  }
}

void press_keys(GtkWidget* window, const std::string& keys) {
  std::string name = keys;
  guint modifiers = 0;
  for (const auto& [prefix, mask] : modifier_names) {
    if (name.starts_with(prefix)) {
      name.erase(0, prefix.size());
      modifiers |= mask;
    }
  }
  const auto* alias = std::ranges::find(key_names, name, &Named::first);
  const guint key = alias != key_names.end() ? alias->second
                    : g_utf8_strlen(name.c_str(), -1) == 1
                        ? gdk_unicode_to_keyval(g_utf8_get_char(name.c_str()))
                        : gdk_keyval_from_name(name.c_str());
  press_key(window,
            (modifiers & GDK_SHIFT_MASK) != 0 ? gdk_keyval_to_upper(key) : gdk_keyval_to_lower(key),
            modifiers);
}

std::string name_of_keys(guint key, guint modifiers) {
  std::string name;
  for (const auto& [prefix, mask] : modifier_names) {
    name += (modifiers & mask) != 0 ? prefix : "";
  }
  if (const auto* alias = std::ranges::find(key_names, key, &Named::second);
      alias != key_names.end()) {
    return name.append(alias->first);
  }
  const gunichar character = gdk_keyval_to_unicode(gdk_keyval_to_upper(key));
  return name + (g_unichar_isgraph(character) != 0 && key < GDK_KEY_KP_Space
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

void activate(GtkWidget* window) {
  gdk_window_focus(gtk_widget_get_window(window), GDK_CURRENT_TIME);
}

bool flush_display() { return XPending(x_display()) > 0; }

} // namespace guidart::agent::gtk
