#include "gtk/gtk_devices.h"

namespace guidart::agent::gtk {
namespace {

GtkWidget* accel_label_in(GtkWidget* widget) {
  for (GtkWidget* child : children_of(widget)) {
    if (GtkWidget* label = GTK_IS_ACCEL_LABEL(child) ? child : accel_label_in(child)) {
      return label;
    }
  }
  return nullptr;
}

/// Whether the menu item that shows each shortcut is enabled.
struct Commands {
  std::map<std::string, bool> by_keys;
  std::map<const GClosure*, bool> by_closure;

  void note(GtkWidget* widget) {
    GtkWidget* label = GTK_IS_MENU_ITEM(widget) ? accel_label_in(widget) : nullptr;
    if (label == nullptr) {
      return;
    }
    const bool enabled = gtk_widget_get_sensitive(widget) != 0;
    guint key = 0;
    GdkModifierType modifiers{};
    gtk_accel_label_get_accel(GTK_ACCEL_LABEL(label), &key, &modifiers);
    if (key != 0) {
      by_keys[name_of_keys(key, modifiers)] |= enabled;
    }
    if (auto* closure = property_of<GClosure*>(label, "accel-closure")) {
      by_closure[closure] |= enabled;
      g_closure_unref(closure);
    }
  }
};

std::map<std::string, GClosure*> accelerators_of(GtkWindow* window) {
  std::map<std::string, GClosure*> shortcuts;
  for (const GSList* group = gtk_accel_groups_from_object(G_OBJECT(window)); group != nullptr;
       group = group->next) {
    const GtkAccelGroupFindFunc note = [](GtkAccelKey* key, GClosure* closure,
                                          gpointer found) -> gboolean {
      if (key->accel_key != 0) {
        static_cast<decltype(shortcuts)*>(found)->emplace(
            name_of_keys(key->accel_key, key->accel_mods), closure);
      }
      return FALSE;
    };
    gtk_accel_group_find(GTK_ACCEL_GROUP(group->data), note, &shortcuts);
  }
  if (GtkApplication* application = gtk_window_get_application(window)) {
    g_auto(GStrv) actions = gtk_application_list_action_descriptions(application);
    for (char** action = actions; *action != nullptr; ++action) {
      g_auto(GStrv) accelerators = gtk_application_get_accels_for_action(application, *action);
      for (char** accelerator = accelerators; *accelerator != nullptr; ++accelerator) {
        guint key = 0;
        GdkModifierType modifiers{};
        gtk_accelerator_parse(*accelerator, &key, &modifiers);
        shortcuts.emplace(name_of_keys(key, modifiers), nullptr);
      }
    }
  }
  return shortcuts;
}

} // namespace

bool takes_presses(GtkWidget* widget) { return has_handler(widget, "button-press-event"); }

bool has_own_context_menu(GtkWidget* widget) {
  return has_handler(widget, "populate-popup") || has_handler(widget, "popup-menu");
}

bool takes_focus(GtkWidget* widget) { return gtk_widget_get_can_focus(widget) != 0; }

std::map<std::string, bool> shortcuts_of(GtkWindow* window, const Targets& commands) {
  Commands shown;
  for (const auto& [handle, target] : commands) {
    shown.note(target.widget);
  }
  std::map<std::string, bool> shortcuts;
  for (const auto& [keys, closure] : accelerators_of(window)) {
    if (!shown.by_closure.contains(closure) && !shown.by_keys.contains(keys)) {
      shortcuts[keys] = false;
    } else if (shown.by_closure.contains(closure) ? shown.by_closure.at(closure)
                                                  : shown.by_keys.at(keys)) {
      shortcuts[keys] = true;
    }
  }
  return shortcuts;
}

void add_view_abilities(GtkWidget* /*widget*/, Handle /*handle*/, std::vector<Ability>& /*list*/) {}

} // namespace guidart::agent::gtk
