#include "gtk/gtk_abilities.h"

#include "gtk/gtk_devices.h"
#include "gtk/gtk_rows.h"
#include "gtk/gtk_tree.h"

namespace guidart::agent::gtk {
namespace {

/// The patterns of a chooser's filter, as "*.txt *.md".
std::string patterns_of(GtkFileChooser* chooser) {
  GtkFileFilter* filter = gtk_file_chooser_get_filter(chooser);
  if (filter == nullptr) {
    return {};
  }
  g_autoptr(GVariant) stored = g_variant_ref_sink(gtk_file_filter_to_gvariant(filter));
  g_autoptr(GVariant) rules = g_variant_get_child_value(stored, 1);
  std::string patterns;
  for (gsize i = 0; i < g_variant_n_children(rules); ++i) {
    guint32 is_type = 0;
    const char* rule = nullptr;
    g_variant_get_child(rules, i, "(u&s)", &is_type, &rule);
    const std::string text = rule;
    // Most media types are named after their usual extension.
    patterns +=
        is_type == 0           ? text + " "
        : text == "text/plain" ? "*.txt "
        : text == "image/*"
            ? "*.png "
            : "*." + text.substr(text.find('/') + 1, text.find('+') - text.find('/') - 1) + " ";
  }
  return patterns;
}

GtkWidget* accel_label_in(GtkWidget* widget) {
  for (GtkWidget* child : children_of(widget)) {
    if (GtkWidget* label = GTK_IS_ACCEL_LABEL(child) ? child : accel_label_in(child)) {
      return label;
    }
  }
  return nullptr;
}

class AbilityList {
public:
  explicit AbilityList(const Targets& targets) : targets_(targets) {
    for (const auto& [handle, target] : targets) {
      note_command(target.widget);
    }
  }

  std::vector<Ability> list() {
    for (const auto& [handle, target] : targets_) {
      GtkWidget* widget = target.widget;
      if (GTK_IS_MENU(widget) || GTK_IS_MENU_ITEM(widget) || GTK_IS_POPOVER(widget) ||
          gtk_widget_get_mapped(gtk_widget_get_toplevel(widget)) == 0) {
        continue;
      }
      handle_ = handle;
      if (GTK_IS_FILE_CHOOSER_DIALOG(widget)) {
        add_chooser(GTK_FILE_CHOOSER(widget));
      } else if (GtkWidget* window = gtk_widget_get_toplevel(widget);
                 GTK_IS_FONT_CHOOSER(window) || GTK_IS_COLOR_CHOOSER(window) ||
                 is_stock_chooser(window)) {
        continue; // Their fields are GTK's to check.
      } else if (GTK_IS_WINDOW(widget)) {
        add("keys");
        add_shortcuts(GTK_WINDOW(widget));
      } else {
        add_mouse(target);
        add_keys(target);
      }
    }
    return std::move(list_);
  }

private:
  void add(const char* kind, std::string text = {}) {
    list_.push_back({handle_, kind, std::move(text)});
  }

  void note_command(GtkWidget* widget) {
    GtkWidget* label = GTK_IS_MENU_ITEM(widget) ? accel_label_in(widget) : nullptr;
    if (label == nullptr) {
      return;
    }
    const bool enabled = gtk_widget_get_sensitive(widget) != 0;
    guint key = 0;
    GdkModifierType modifiers{};
    gtk_accel_label_get_accel(GTK_ACCEL_LABEL(label), &key, &modifiers);
    if (key != 0) {
      commands_by_keys_[name_of_keys(key, modifiers)] |= enabled;
    }
    if (auto* closure = property_of<GClosure*>(label, "accel-closure")) {
      commands_by_closure_[closure] |= enabled;
      g_closure_unref(closure);
    }
  }

  void add_chooser(GtkFileChooser* chooser) {
    const GtkFileChooserAction action = gtk_file_chooser_get_action(chooser);
    add(action == GTK_FILE_CHOOSER_ACTION_OPEN   ? "open"
        : action == GTK_FILE_CHOOSER_ACTION_SAVE ? "save"
                                                 : "folder",
        patterns_of(chooser));
  }

  void add_mouse(const Target& target) {
    GtkWidget* widget = target.is_tab ? gtk_widget_get_parent(target.widget) : target.widget;
    if (target.is_tab && gtk_notebook_page_num(GTK_NOTEBOOK(widget), target.widget) > 0) {
      return;
    }
    const bool takes_presses = target.is_painted || GTK_IS_TREE_VIEW(widget) ||
                               !is_gtk_class(G_OBJECT_TYPE(widget)) ||
                               has_handler(widget, "button-press-event");
    if (takes_presses || has_handler(widget, "populate-popup") ||
        has_handler(widget, "popup-menu")) {
      add("right-click");
    }
    if ((takes_presses && !GTK_IS_BUTTON(widget)) || GTK_IS_LIST_BOX_ROW(widget)) {
      add("double-click");
    }
    if (const GdkRectangle area = shown_area(widget); target.is_painted && area.width > 0) {
      add("point", std::to_string(area.width) + "," + std::to_string(area.height));
    }
    if (GTK_IS_TREE_VIEW(widget)) {
      add_row_abilities(GTK_TREE_VIEW(widget), handle_, list_);
    }
  }

  void add_keys(const Target& target) {
    GtkWidget* widget = target.widget;
    if (target.is_tab) {
      return;
    }
    const bool is_text = GTK_IS_ENTRY(widget) || GTK_IS_TEXT_VIEW(widget);
    const bool has_entry =
        GTK_IS_COMBO_BOX(widget) && gtk_combo_box_get_has_entry(GTK_COMBO_BOX(widget)) != 0;
    if (is_text || has_entry) {
      add("fill");
    }
    if (is_text) {
      add("select-all");
    }
    if (gtk_widget_get_can_focus(widget) != 0 || has_entry) {
      add("keys");
    }
  }

  void add_shortcuts(GtkWindow* window) {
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
    for (const auto& [keys, closure] : shortcuts) {
      if (!commands_by_closure_.contains(closure) && !commands_by_keys_.contains(keys)) {
        add("own-shortcut", keys);
      } else if (commands_by_closure_.contains(closure) ? commands_by_closure_.at(closure)
                                                        : commands_by_keys_.at(keys)) {
        add("shortcut", keys);
      }
    }
  }

  const Targets& targets_;
  /// Whether the menu item that shows each shortcut is enabled.
  std::map<std::string, bool> commands_by_keys_;
  std::map<const GClosure*, bool> commands_by_closure_;
  Handle handle_ = 0;
  std::vector<Ability> list_;
};

} // namespace

std::vector<Ability> list_abilities(const Targets& targets) { return AbilityList(targets).list(); }

} // namespace guidart::agent::gtk
