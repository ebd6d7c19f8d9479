#include "gtk4/gtk4_lists.h"
#include "gtk4/gtk4_menus.h"

#include <algorithm>

namespace guidart::agent::gtk {
namespace {

/// Each is only borrowed from the list.
template <typename Item> std::vector<Item*> items_in(GListModel* list) {
  std::vector<Item*> items;
  for (guint i = 0; i < g_list_model_get_n_items(list); ++i) {
    g_autoptr(GObject) item = g_list_model_get_object(list, i);
    items.push_back(reinterpret_cast<Item*>(item));
  }
  return items;
}

std::vector<GtkEventController*> controllers_of(GtkWidget* widget) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  return items_in<GtkEventController>(controllers);
}

/// A class's shortcuts are mixed with those that it inherits. These are GTK's and libadwaita's.
bool is_stock(GtkShortcut* shortcut) {
  static constexpr std::array groups{"window.",  "default.",    "clipboard.", "selection.", "text.",
                                     "misc.",    "menu.",       "list.",      "listitem.",  "link.",
                                     "editing.", "navigation.", "buffer.",    "source."};
  GtkShortcutAction* action = gtk_shortcut_get_action(shortcut);
  if (!GTK_IS_NAMED_ACTION(action)) {
    return true;
  }
  const std::string_view name = gtk_named_action_get_action_name(GTK_NAMED_ACTION(action));
  return std::ranges::any_of(groups, [&](const char* group) { return name.starts_with(group); });
}

void add_shortcuts_of(GtkShortcutController* controller, std::map<std::string, bool>& found) {
  const std::string name = text_of(gtk_event_controller_get_name(GTK_EVENT_CONTROLLER(controller)));
  // A window's managers repeat what other controllers have.
  if (name.starts_with("gtk-shortcut-manager") || name == "gtk-window-menubar-accel") {
    return;
  }
  for (GtkShortcut* shortcut : items_in<GtkShortcut>(G_LIST_MODEL(controller))) {
    GtkShortcutTrigger* trigger = gtk_shortcut_get_trigger(shortcut);
    if (GTK_IS_MNEMONIC_TRIGGER(trigger) ||
        (name == "gtk-widget-class-shortcuts" && is_stock(shortcut))) {
      continue;
    }
    const std::string keys = take(gtk_shortcut_trigger_to_string(trigger));
    found.emplace(name_of_accelerator(keys.substr(0, keys.find('|'))), false);
  }
}

void add_shortcuts_in(GtkWidget* widget, GtkWidget* focus, std::map<std::string, bool>& found) {
  const bool hears_keys = GTK_IS_WINDOW(widget) || widget == focus ||
                          (focus != nullptr && gtk_widget_is_ancestor(focus, widget) != 0);
  for (GtkEventController* controller : controllers_of(widget)) {
    if (auto* shortcuts = GTK_SHORTCUT_CONTROLLER(controller);
        GTK_IS_SHORTCUT_CONTROLLER(controller) &&
        (hears_keys || gtk_shortcut_controller_get_scope(shortcuts) != GTK_SHORTCUT_SCOPE_LOCAL)) {
      add_shortcuts_of(shortcuts, found);
    }
  }
  for (GtkWidget* child : children_of(widget)) {
    if (gtk_widget_get_mapped(child) != 0) {
      add_shortcuts_in(child, focus, found);
    }
  }
}

} // namespace

bool takes_presses(GtkWidget* widget) {
  // The other classes have gestures of their own, which cannot be told from the application's.
  const GType base = G_TYPE_FROM_CLASS(gtk_class_of(widget));
  const std::array plain{GTK_TYPE_WIDGET, GTK_TYPE_BOX,   GTK_TYPE_GRID,    GTK_TYPE_FIXED,
                         GTK_TYPE_FRAME,  GTK_TYPE_IMAGE, GTK_TYPE_PICTURE, GTK_TYPE_OVERLAY};
  const bool is_plain =
      std::ranges::count(plain, base) > 0 ||
      (base == GTK_TYPE_LABEL && gtk_label_get_selectable(GTK_LABEL(widget)) == 0);
  return is_list_view(widget) ||
         (is_plain &&
          std::ranges::any_of(controllers_of(widget), [](GtkEventController* controller) {
            return GTK_IS_GESTURE_CLICK(controller) || GTK_IS_GESTURE_DRAG(controller);
          }));
}

bool has_own_context_menu(GtkWidget* widget) {
  const bool can_have = GTK_IS_ENTRY(widget) || GTK_IS_TEXT_VIEW(widget) || GTK_IS_LABEL(widget);
  g_autoptr(GMenuModel) menu = can_have ? property_of<GMenuModel*>(widget, "extra-menu") : nullptr;
  return menu != nullptr;
}

bool takes_focus(GtkWidget* widget) {
  return gtk_widget_get_focusable(widget) != 0 || GTK_IS_EDITABLE(widget) || is_list_view(widget);
}

std::map<std::string, bool> shortcuts_of(GtkWindow* window, const Targets& commands) {
  std::map<std::string, bool> shortcuts;
  add_shortcuts_in(GTK_WIDGET(window), gtk_window_get_focus(window), shortcuts);
  for (const auto& [handle, target] : commands) {
    if (is_menu_item(target.widget) && window_of(target.widget) == GTK_WIDGET(window)) {
      const std::string keys = shortcut_shown_by(target.widget);
      if (gtk_widget_get_sensitive(target.widget) != 0) {
        shortcuts[keys] = true;
      } else if (const auto own = shortcuts.find(keys); own != shortcuts.end() && !own->second) {
        shortcuts.erase(own);
      }
    }
  }
  shortcuts.erase("");
  return shortcuts;
}

void add_view_abilities(GtkWidget* widget, Handle handle, std::vector<Ability>& list) {
  if (!is_list_view(widget)) {
    return;
  }
  std::vector<GtkWidget*> rows = rows_of(widget);
  rows.resize(std::min<std::size_t>(rows.size(), most_rows_offered));
  for (int number = 0; GtkWidget * row : rows) {
    const std::string place = std::to_string(number++);
    for (const char* kind : {"expand", "collapse"}) {
      if (part_for(row, kind) != nullptr) {
        list.push_back({handle, kind, place});
      }
    }
    for (int column = 0; GtkWidget * cell : cells_of(widget, row)) {
      for (const char* kind : {"check", "edit"}) {
        if (part_for(cell, kind) != nullptr) {
          list.push_back({handle, kind, place + "," + std::to_string(column)});
        }
      }
      ++column;
    }
  }
  if (GTK_IS_COLUMN_VIEW(widget)) {
    GListModel* columns = gtk_column_view_get_columns(GTK_COLUMN_VIEW(widget));
    for (int number = 0; GtkColumnViewColumn * column : items_in<GtkColumnViewColumn>(columns)) {
      if (gtk_column_view_column_get_sorter(column) != nullptr &&
          gtk_column_view_column_get_visible(column) != 0) {
        list.push_back({handle, "sort", std::to_string(number)});
      }
      ++number;
    }
  }
}

} // namespace guidart::agent::gtk
