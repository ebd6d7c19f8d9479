#include "gtk/gtk_tree.h"

#include "gtk/gtk_choosers.h"
#include "gtk/gtk_pixels.h"
#include "gtk/gtk_properties.h"
#include "gtk/gtk_styles.h"

#include <algorithm>
#include <set>

namespace guidart::agent::gtk {
namespace {

std::string caption_of(GtkWidget* widget, GtkWidget* before) {
  const std::vector<GtkWidget*> labels = take(gtk_widget_list_mnemonic_labels(widget));
  GtkWidget* label = labels.empty() ? before : labels.front();
  return GTK_IS_LABEL(label) ? label_in(label) : "";
}

class Lister {
public:
  explicit Lister(Targets& targets) : targets_(targets) {}

  std::vector<Node> list(const std::vector<GtkWidget*>& windows = application_windows()) {
    for (GtkWidget* window : windows) {
      add_window(window);
    }
    // A menu that no entry leads to, such as a context menu, counts as a window while it is open.
    for (GtkWidget* menu : open_menus()) {
      if (!listed_menus_.contains(menu) && !is_subordinate(menu)) {
        popups_.push_back(menu);
      }
    }
    // Listing a popover can find more of them.
    for (std::size_t i = 0; i < popups_.size(); ++i) { // NOLINT(modernize-loop-convert)
      add_window(popups_[i]);
    }
    return std::move(nodes_);
  }

private:
  /// What a widget inherits from the containers around it.
  struct Place {
    Handle parent = 0;
    bool visible = true;
    bool scrolls = false;
    GtkWidget* before = nullptr;
    bool overlaps = false;
  };

  static Node node_for(GtkWidget* widget, Handle parent) {
    Node node;
    node.handle = handle_of(serial_of(widget));
    node.parent = parent;
    node.type = G_OBJECT_TYPE_NAME(widget);
    node.id = chosen_id_of(widget);
    return node;
  }

  Handle add(Node node, Target target) {
    target.is_painted = node.role == "custom" || node.role == "canvas";
    targets_[node.handle] = target;
    return nodes_.emplace_back(std::move(node)).handle;
  }

  void add_window(GtkWidget* window) {
    Node node = node_for(window, 0);
    node.flag("visible", gtk_widget_get_visible(window) != 0);
    read_window(window, node);
    if (GTK_IS_WINDOW(window)) {
      node.active = gtk_window_is_active(GTK_WINDOW(window)) != 0;
      node.set("title", text_of(gtk_window_get_title(GTK_WINDOW(window))));
      node.flag("modal", gtk_window_get_modal(GTK_WINDOW(window)) != 0);
      node.set("style", style_of(window));
      node.set("chooser", request_of(window));
    }
    const Place inside{add(std::move(node), {window})};
    if (!is_stock_chooser(window)) {
      add_children(window, inside);
      return;
    }
    for (GtkWidget* part :
         {gtk_dialog_get_widget_for_response(GTK_DIALOG(window), GTK_RESPONSE_CANCEL),
          request_of(window).empty() ? nullptr : addition_to(GTK_FILE_CHOOSER(window))}) {
      if (part != nullptr) {
        add_widget(part, inside);
      }
    }
  }

  void add_children(GtkWidget* container, Place place) {
    place.scrolls |= GTK_IS_SCROLLED_WINDOW(container) || is_a(container, "GtkMenu");
    const std::set<GtkWidget*> crowded = overlapping(cells_in(container));
    for (GtkWidget* child : listed_children_of(container)) {
      Place own = place;
      own.overlaps |= crowded.contains(child);
      own.visible &= shows(container, child);
      if (const Listing listing = listing_of(child); listing == Listing::as_widget) {
        add_widget(child, own);
      } else if (listing == Listing::as_window) {
        popups_.push_back(child);
      }
      place.before = child;
    }
  }

  void add_widget(GtkWidget* widget, Place place) {
    // GTK adds this to the menu of every field, and it leads to thousands of GTK's own buttons.
    if (GTK_IS_SCROLLBAR(widget) ||
        (is_menu_item(widget) && !popups_.empty() && label_in(widget) == "Insert Emoji")) {
      return;
    }
    if (GTK_IS_NOTEBOOK(widget)) {
      add_tabs(GTK_NOTEBOOK(widget), place);
      return;
    }
    Node node = node_for(widget, place.parent);
    const bool has_children = read_widget(widget, node);
    if (!node.role.empty()) {
      GtkWidget* menu = menu_of(widget);
      complete(node, widget, place, !has_children);
      node.active = menu != nullptr && is_open(menu);
      place.parent = add(std::move(node), {widget});
      if (menu != nullptr && listed_menus_.insert(menu).second) {
        add_children(menu, {place.parent});
      }
    } else if (is_canvas(widget)) {
      node.role = "canvas";
      node.set("pixels", pixels_of(widget));
      complete(node, widget, place, false);
      node.caption = caption_of(widget, place.before);
      add(std::move(node), {widget});
    }
    if (has_children || is_a(widget, "GtkListBase") || is_a(widget, "GtkColumnView")) {
      add_children(widget, place);
    }
  }

  static void complete(Node& node, GtkWidget* widget, const Place& place, bool is_control) {
    node.flag("visible", place.visible);
    node.flag("enabled", gtk_widget_is_sensitive(widget) != 0);
    node.set("overlaps", place.overlaps ? "true" : "");
    if (!is_control || node.role == "label" || node.role == "image" || is_menu_item(widget)) {
      return;
    }
    node.caption = caption_of(widget, place.before);
    add_outer_clues(widget, node);
    if (gtk_widget_get_mapped(widget) != 0 && place.visible && !place.scrolls &&
        !exposed_point(widget)) {
      node.flag("reachable", false);
    }
  }

  void add_tabs(GtkNotebook* notebook, const Place& place) {
    const bool has_tabs = gtk_notebook_get_show_tabs(notebook) != 0;
    for (int index = 0; index < std::min(gtk_notebook_get_n_pages(notebook), most_rows); ++index) {
      GtkWidget* page = gtk_notebook_get_nth_page(notebook, index);
      const bool visible = place.visible && gtk_widget_get_visible(page) != 0;
      Node node = node_for(page, place.parent);
      node.handle = handle_of(serial_of(page), 1);
      node.role = "tab";
      node.set("label", label_in(gtk_notebook_get_tab_label(notebook, page)));
      node.flag("selected", index == gtk_notebook_get_current_page(notebook));
      node.flag("visible", visible && has_tabs);
      node.flag("enabled", gtk_widget_is_sensitive(GTK_WIDGET(notebook)) != 0);
      add_widget(page, {add(std::move(node), {page, true}), visible, place.scrolls});
    }
    for (const GtkPackType end : {GTK_PACK_START, GTK_PACK_END}) {
      if (GtkWidget* extra = gtk_notebook_get_action_widget(notebook, end)) {
        add_widget(extra, {place.parent, place.visible && gtk_widget_get_visible(extra) != 0});
      }
    }
  }

  Targets& targets_;
  std::vector<Node> nodes_;
  std::vector<GtkWidget*> popups_;
  std::set<const GtkWidget*> listed_menus_;
};

} // namespace

std::vector<GtkWidget*> application_windows() {
  std::vector<GtkWidget*> windows = take(gtk_window_list_toplevels());
  std::erase_if(windows, std::not_fn(is_application_window));
  std::ranges::for_each(windows, serial_of);
  std::ranges::sort(windows, {}, serial_of);
  return windows;
}

std::vector<Node> list_widgets(Targets& targets) {
  targets.clear();
  return Lister(targets).list();
}

std::vector<Node> list_part(const Targets& latest, const Input& part) {
  if (part.text == "widget") {
    const auto found = latest.find(part.handle);
    std::vector<Node> nodes;
    if (found != latest.end()) {
      read_widget(found->second.widget, nodes.emplace_back(Node{.handle = part.handle}));
    }
    return nodes;
  }
  std::vector<GtkWidget*> windows = application_windows();
  std::erase_if(windows, [&](GtkWidget* window) {
    return !part.covers(gtk_window_is_active(GTK_WINDOW(window)) != 0,
                        gtk_widget_get_visible(window) != 0);
  });
  Targets targets;
  return Lister(targets).list(windows);
}

} // namespace guidart::agent::gtk
