#include "gtk/gtk_devices.h"

#include <X11/extensions/XTest.h>
#include <gdk/gdkx.h>

namespace guidart::agent::gtk {
namespace {

Display* x_display() { return GDK_DISPLAY_XDISPLAY(gdk_display_get_default()); }

} // namespace

void click_at(GdkWindow* window, GdkPoint point) {
  const int scale = gdk_window_get_scale_factor(window);
  gdk_window_get_root_coords(window, point.x, point.y, &point.x, &point.y);
  XTestFakeMotionEvent(x_display(), -1, point.x * scale, point.y * scale, CurrentTime);
  XTestFakeButtonEvent(x_display(), Button1, True, CurrentTime);
  XTestFakeButtonEvent(x_display(), Button1, False, CurrentTime);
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

void activate(GtkWidget* window) {
  gdk_window_focus(gtk_widget_get_window(window), GDK_CURRENT_TIME);
}

bool flush_display() { return XPending(x_display()) > 0; }

} // namespace guidart::agent::gtk
