#include "gtk/gtk_devices.h"

#include <gdk/x11/gdkx.h>

namespace guidart::agent::gtk {
namespace {

x11::Keyboard& keyboard() {
  static auto& only = *new x11::Keyboard;
  return only;
}

} // namespace

Display* x_display() { return GDK_DISPLAY_XDISPLAY(gdk_display_get_default()); }

GdkPoint on_screen(GtkWidget* widget, GdkPoint point) {
  GtkNative* native = gtk_widget_get_native(widget);
  GdkSurface* surface = gtk_native_get_surface(native);
  double left = 0;
  double top = 0;
  gtk_native_get_surface_transform(native, &left, &top);
  translate(widget, GTK_WIDGET(native), point);
  const int scale = gdk_surface_get_scale_factor(surface);
  Window child = 0;
  XTranslateCoordinates(x_display(), gdk_x11_surface_get_xid(surface),
                        DefaultRootWindow(x_display()), (point.x + static_cast<int>(left)) * scale,
                        (point.y + static_cast<int>(top)) * scale, &point.x, &point.y, &child);
  return point;
}

// GTK 4 lets no one make an event, so keys go through the display.
void press_key(GtkWidget* /*window*/, guint key, guint modifiers) {
  keyboard().press({key, modifiers});
}

bool flush_display() { return XPending(x_display()) > 0 || keyboard().send(x_display()); }

void activate(GtkWidget* window) {
  gdk_toplevel_focus(GDK_TOPLEVEL(gtk_native_get_surface(GTK_NATIVE(window))), GDK_CURRENT_TIME);
}

bool give_focus(GtkWidget* widget) {
  const auto has_focus = [widget] {
    GtkWidget* focus = gtk_root_get_focus(gtk_widget_get_root(widget));
    return focus == widget || (focus != nullptr && gtk_widget_is_ancestor(focus, widget) != 0);
  };
  if (!has_focus() && gtk_widget_grab_focus(widget) == 0) {
    gtk_widget_child_focus(widget, GTK_DIR_TAB_FORWARD);
  }
  return has_focus();
}

} // namespace guidart::agent::gtk
