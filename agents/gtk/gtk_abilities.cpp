#include "gtk/gtk_abilities.h"

#include "gtk/gtk_choosers.h"
#include "gtk/gtk_devices.h"
#include "gtk/gtk_rows.h"

namespace guidart::agent::gtk {
namespace {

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
        add(action_of(GTK_FILE_CHOOSER(widget)), patterns_of(GTK_FILE_CHOOSER(widget)));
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
