#include "gtk/gtk_devices.h"

#include <gdk/gdkx.h>

namespace guidart::agent::gtk {
namespace {

Gesture plan_choice(GtkWidget* target, std::size_t row) {
  const WidgetRef combo = hold(target);
  const auto open = [combo]() -> std::string {
    if (!exposed_point(combo.get())) {
      return out_of_reach;
    }
    // The middle of an editable box is its text; the arrow is at the end.
    move_pointer(combo.get(), {gtk_widget_get_allocated_width(combo.get()) - 8,
                               gtk_widget_get_allocated_height(combo.get()) / 2});
    x11::click_button(x_display(), Click::left);
    return {};
  };
  const auto choose = [row]() -> std::string {
    if (open_menus().empty()) {
      return "its list did not open";
    }
    GtkWidget* menu = open_menus().front();
    const auto items = take(gtk_container_get_children(GTK_CONTAINER(menu)));
    if (row >= items.size() || GTK_IS_SEPARATOR_MENU_ITEM(items[row]) ||
        menu_of(items[row]) != nullptr || gtk_widget_is_sensitive(items[row]) == 0) {
      gtk_menu_shell_cancel(GTK_MENU_SHELL(menu));
      return "the item cannot be chosen";
    }
    gtk_menu_shell_select_item(GTK_MENU_SHELL(menu), items[row]);
    press_key(gtk_widget_get_toplevel(menu), GDK_KEY_Return);
    return {};
  };
  return {always([combo] { scroll_into_view(combo.get()); }),
          {open, true},
          {choose},
          always(park_pointer)};
}

} // namespace

Display* x_display() { return GDK_DISPLAY_XDISPLAY(gdk_display_get_default()); }

GdkPoint on_screen(GtkWidget* widget, GdkPoint point) {
  GdkWindow* window = gtk_widget_get_window(window_of(widget));
  const int scale = gdk_window_get_scale_factor(window);
  translate(widget, window_of(widget), point);
  gdk_window_get_root_coords(window, point.x, point.y, &point.x, &point.y);
  return {point.x * scale, point.y * scale};
}

void press_key(GtkWidget* window, guint key, guint modifiers) {
  key = key == GDK_KEY_Tab && (modifiers & GDK_SHIFT_MASK) != 0 ? GDK_KEY_ISO_Left_Tab : key;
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

void activate(GtkWidget* window) {
  gdk_window_focus(gtk_widget_get_window(window), GDK_CURRENT_TIME);
}

bool flush_display() { return XPending(x_display()) > 0; }

bool give_focus(GtkWidget* widget) {
  gtk_widget_grab_focus(widget);
  return gtk_widget_is_focus(widget) != 0;
}

/// A menu taller than the screen scrolls only for the keyboard.
std::string choose_menu_item(GtkWidget* item) {
  GtkWidget* menu = gtk_widget_get_parent(item);
  if (gtk_widget_get_mapped(item) == 0 || gtk_widget_is_sensitive(item) == 0) {
    return out_of_reach;
  }
  int natural_height = 0;
  gtk_widget_get_preferred_height(menu, nullptr, &natural_height);
  if (natural_height <= gtk_widget_get_allocated_height(gtk_widget_get_toplevel(menu)) &&
      click(item).empty()) {
    return {};
  }
  gtk_menu_shell_select_item(GTK_MENU_SHELL(menu), item);
  press_key(gtk_widget_get_toplevel(menu), GDK_KEY_Return);
  return {};
}

Gesture plan_approach(GtkWidget* /*widget*/) { return {}; }

Gesture plan_own_input(GtkWidget* widget, const Input& input) {
  return input.action == "select" && GTK_IS_COMBO_BOX(widget)
             ? plan_choice(widget, std::stoul(input.text))
             : Gesture{};
}

} // namespace guidart::agent::gtk
