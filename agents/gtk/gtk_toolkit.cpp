// The entry point of the agents for GTK 3 and GTK 4.

#include "gtk/gtk_abilities.h"
#include "gtk/gtk_devices.h"
#include "gtk/gtk_input.h"
#include "gtk/gtk_pixels.h"
#include "gtk/gtk_tree.h"
#include "loop/agent.h"
#include "loop/focus_order.h"

#include <glib-unix.h>

namespace guidart::agent::gtk {
namespace {

std::vector<GtkWidget*> shown_windows() {
  std::vector<GtkWidget*> windows = application_windows();
  std::erase_if(windows, [](GtkWidget* window) { return gtk_widget_get_mapped(window) == 0; });
  return windows;
}

std::string setting(const char* name) {
  gchar* value = nullptr;
  g_object_get(gtk_settings_get_default(), name, &value, nullptr);
  return take(value);
}

class GtkToolkit : public Toolkit {
public:
  void watch(int descriptor, void (*callback)()) override {
    const GUnixFDSourceFunc on_readable = [](int, GIOCondition, gpointer function) -> gboolean {
      reinterpret_cast<void (*)()>(function)();
      return G_SOURCE_CONTINUE;
    };
    GSource* source = g_unix_fd_source_new(descriptor, G_IO_IN);
    g_source_set_callback(source, G_SOURCE_FUNC(on_readable), reinterpret_cast<gpointer>(callback),
                          nullptr);
    g_source_set_can_recurse(source, TRUE);
    g_source_attach(source, nullptr);
    g_main_context_wakeup(nullptr);
  }

  bool tidy() override {
    if (GtkWidget* next = focus_order_.update(shown_windows())) {
      activate(next);
    }
    return flush_display();
  }

  // As GtkSourceView 5 does between two pieces of background work.
  [[nodiscard]] bool spins_for_frames() const override { return GTK_MAJOR_VERSION == 4; }
  [[nodiscard]] bool takes_turns_with_threads() const override { return GTK_MAJOR_VERSION == 4; }

  bool has_window() override { return !shown_windows().empty(); }

  std::vector<Node> widgets() override { return list_widgets(targets_); }

  std::optional<std::vector<Node>> glance(const Input& part) override {
    return list_part(targets_, part);
  }

  std::vector<Ability> abilities() override { return list_abilities(targets_); }

  std::vector<Area> areas() override {
    std::vector<Area> all;
    for (const auto& [handle, target] : targets_) {
      if (gtk_widget_get_mapped(target.widget) != 0) {
        const GdkRectangle area = bounds_of(target.widget);
        const GdkPoint corner = on_screen(target.widget, {area.x, area.y});
        all.push_back({handle, corner.x, corner.y, area.width, area.height});
      }
    }
    return all;
  }

  Gesture plan(const Input& input) override {
    const auto found = targets_.find(input.handle);
    if (found == targets_.end()) {
      return refusal("it no longer exists");
    }
    Gesture gesture = plan_input(found->second, input);
    GtkWidget* window = window_of(found->second.widget);
    const std::vector<GtkWidget*> shown = shown_windows();
    if (std::ranges::find(shown, window) != shown.end() &&
        gtk_window_is_active(GTK_WINDOW(window)) == 0 && open_menus().empty()) {
      focus_order_.raise(window);
      gesture.insert(gesture.begin(), always([held = hold(window)] { activate(held.get()); }));
    }
    const Gesture approach = plan_approach(found->second.widget);
    gesture.insert(gesture.begin(), approach.begin(), approach.end());
    return gesture;
  }

  std::map<std::string, std::string> describe() override {
    g_autofree PangoFontFamily** families = nullptr;
    int family_count = 0;
    pango_font_map_list_families(pango_cairo_font_map_get_default(), &families, &family_count);
    return {{"toolkit", take(g_strdup_printf("GTK %u.%u.%u", gtk_get_major_version(),
                                             gtk_get_minor_version(), gtk_get_micro_version()))},
            {"platform", "x11"},
            {"theme", setting("gtk-theme-name")},
            {"font", setting("gtk-font-name")},
            {"font rendering", sample_rendering()},
            {"number of font families", std::to_string(family_count)}};
  }

private:
  /// Valid from a listing until the application next runs.
  Targets targets_;
  FocusOrder<GtkWidget*> focus_order_;
};

} // namespace
} // namespace guidart::agent::gtk

using namespace guidart::agent;

extern "C" __attribute__((visibility("default"))) bool guidart_attach(const Host* host,
                                                                      LoopHook* hook) {
  if (gdk_display_get_default() == nullptr ||
      g_main_context_is_owner(g_main_context_default()) == 0 ||
      gtk::take(gtk_window_list_toplevels()).empty()) {
    return false;
  }
  return start_agent(*host, *hook, []() -> std::unique_ptr<Toolkit> {
    return std::make_unique<gtk::GtkToolkit>();
  });
}
