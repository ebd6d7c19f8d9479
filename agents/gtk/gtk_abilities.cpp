#include "gtk/gtk_abilities.h"

#include "gtk/gtk_devices.h"
#include "gtk/gtk_rows.h"
#include "gtk/gtk_tree.h"

namespace guidart::agent::gtk {
namespace {

constexpr guint32 suffix_rule = 2;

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
    guint32 kind = 0;
    const char* rule = nullptr;
    g_variant_get_child(rules, i, "(u&s)", &kind, &rule);
    const std::string text = rule;
    // Most media types are named after their usual extension.
    patterns +=
        kind == 0              ? text + " "
        : kind == suffix_rule  ? "*." + text + " "
        : text == "text/plain" ? "*.txt "
        : text == "image/*"
            ? "*.png "
            : "*." + text.substr(text.find('/') + 1, text.find('+') - text.find('/') - 1) + " ";
  }
  return patterns;
}

class AbilityList {
public:
  explicit AbilityList(const Targets& targets) : targets_(targets) {}

  std::vector<Ability> list() {
    for (const auto& [handle, target] : targets_) {
      GtkWidget* widget = target.widget;
      if (is_a(widget, "GtkMenu") || is_menu_item(widget) || GTK_IS_POPOVER(widget) ||
          gtk_widget_get_mapped(window_of(widget)) == 0) {
        continue;
      }
      handle_ = handle;
      if (GTK_IS_FILE_CHOOSER_DIALOG(widget)) {
        add_chooser(GTK_FILE_CHOOSER(widget));
      } else if (GtkWidget* window = window_of(widget); GTK_IS_FONT_CHOOSER(window) ||
                                                        GTK_IS_COLOR_CHOOSER(window) ||
                                                        is_stock_chooser(window)) {
        continue; // Their fields are GTK's to check.
      } else if (GTK_IS_WINDOW(widget)) {
        add("keys");
        for (const auto& [keys, has_command] : shortcuts_of(GTK_WINDOW(widget), targets_)) {
          add(has_command ? "shortcut" : "own-shortcut", keys);
        }
      } else if (is_a(widget, "AdwDialog")) {
        add("keys");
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

  void add_chooser(GtkFileChooser* chooser) {
    const GtkFileChooserAction action = gtk_file_chooser_get_action(chooser);
    add(action == GTK_FILE_CHOOSER_ACTION_OPEN   ? "open"
        : action == GTK_FILE_CHOOSER_ACTION_SAVE ? "save"
                                                 : "folder",
        patterns_of(chooser));
  }

  void add_mouse(const Target& target) {
    GtkWidget* widget = target.is_tab ? GTK_WIDGET(notebook_of(target.widget)) : target.widget;
    if (target.is_tab && gtk_notebook_page_num(GTK_NOTEBOOK(widget), target.widget) > 0) {
      return;
    }
    const bool is_pressed = target.is_painted || GTK_IS_TREE_VIEW(widget) ||
                            !is_gtk_class(G_OBJECT_TYPE(widget)) || takes_presses(widget);
    if (is_pressed || has_own_context_menu(widget)) {
      add("right-click");
    }
    if ((is_pressed && !GTK_IS_BUTTON(widget)) || GTK_IS_LIST_BOX_ROW(widget)) {
      add("double-click");
    }
    if (const GdkRectangle area = shown_area(widget); target.is_painted && area.width > 0) {
      add("point", std::to_string(area.width) + "," + std::to_string(area.height));
    }
    if (GTK_IS_TREE_VIEW(widget)) {
      add_row_abilities(GTK_TREE_VIEW(widget), handle_, list_);
    }
    add_view_abilities(widget, handle_, list_);
  }

  void add_keys(const Target& target) {
    GtkWidget* widget = target.widget;
    if (target.is_tab) {
      return;
    }
    const bool is_text = GTK_IS_EDITABLE(widget) || GTK_IS_TEXT_VIEW(widget);
    const bool has_entry =
        GTK_IS_COMBO_BOX(widget) && gtk_combo_box_get_has_entry(GTK_COMBO_BOX(widget)) != 0;
    if (is_text || has_entry) {
      add("fill");
    }
    if (is_text) {
      add("select-all");
    }
    if (takes_focus(widget) || has_entry) {
      add("keys");
    }
  }

  const Targets& targets_;
  Handle handle_ = 0;
  std::vector<Ability> list_;
};

} // namespace

std::vector<Ability> list_abilities(const Targets& targets) { return AbilityList(targets).list(); }

} // namespace guidart::agent::gtk
