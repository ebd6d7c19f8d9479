#include "qt_quick/quick_tree.h"

#include "qt_gui/qt_placement.h"
#include "qt_gui/qt_serials.h"
#include "qt_gui/qt_words.h"
#include "qt_quick/quick_properties.h"
#include "qt_quick/quick_rows.h"

#include <QGuiApplication>
#include <QQmlContext>
#include <QQmlEngine>
#include <algorithm>
#include <set>

namespace guidart::agent::quick {
namespace {

constexpr std::size_t most_rows_with_controls = 2;
constexpr int longest_list_of_pages = 30;

Node node_for(QObject* object, Handle parent) {
  Node node;
  node.handle = handle_of(qt::serial_of(object));
  node.parent = parent;
  // A QML type is numbered in the order of loading.
  node.type = object->metaObject()->className();
  node.type.resize(std::min(node.type.size(), node.type.find("_QML")));
  const bool is_named_here = object->objectName().isEmpty() && is_own(object);
  node.id = (is_named_here ? qmlContext(object)->nameForObject(object) : object->objectName())
                .toStdString();
  return node;
}

int count_of(const QObject* container) { return container->property("count").toInt(); }

QQuickItem* page_of(QQuickItem* pages, int index) {
  if (is_a(pages, "QQuickSwipeView")) {
    return item_at(pages, index);
  }
  QList<QQuickItem*> children = pages->childItems();
  children.erase(
      std::remove_if(children.begin(), children.end(),
                     [](const QQuickItem* child) { return is_a(child, "QQuickRepeater"); }),
      children.end());
  return children.value(index);
}

QQuickItem* find_pages(QQuickItem* item, const QQuickItem* bar) {
  if (is_a(item, "QQuickStackLayout") || is_a(item, "QQuickSwipeView")) {
    const bool fits = count_of(item) == count_of(bar) &&
                      item->property("currentIndex") == bar->property("currentIndex");
    return fits && !item->isAncestorOf(bar) ? item : nullptr;
  }
  for (QQuickItem* child : item->childItems()) {
    if (QQuickItem* found = find_pages(child, bar)) {
      return found;
    }
  }
  return nullptr;
}

class Lister {
public:
  explicit Lister(Targets& targets) : targets_(targets) {}

  WindowNodes list(QQuickWindow* window, Handle host) {
    pair_tabs_with_pages(window->contentItem());
    Place inside{.parent = host, .visible = host == 0 || window->isVisible()};
    if (host == 0) {
      Node node = node_for(window, 0);
      node.role = window->type() == Qt::Dialog || window->isModal() ? "dialog" : "window";
      node.active = window == QGuiApplication::focusWindow();
      node.set("title", window->title().toStdString());
      node.flag("visible", window->isVisible());
      node.flag("modal", window->isModal());
      node.set("offscreen", qt::top_is_off_screen(window));
      std::string style;
      qt::add_brush(style, "background", window->color());
      node.set("style", style);
      inside.parent = add(std::move(node), window->contentItem());
    }
    add_children(window->contentItem(), inside);
    WindowNodes nodes{std::exchange(nodes_, {})};
    for (QQuickItem* root : popups_) {
      add_popup(root);
    }
    nodes.popups = std::move(nodes_);
    return nodes;
  }

private:
  /// What an item inherits from those around it.
  struct Place {
    Handle parent = 0;
    bool visible = true;
    bool scrolls = false;
    /// In a closed menu or another tab, all items say that they are hidden.
    bool is_shut = false;
    /// In a row, whose texts are its view's `items`.
    bool only_controls = false;
    const QQuickItem* before = nullptr;
  };

  /// Nothing ties a tab bar to its pages but a binding, so the nearest that agree with it are
  /// taken.
  void pair_tabs_with_pages(QQuickItem* item) {
    for (QQuickItem* outer = is_a(item, "QQuickTabBar") ? item->parentItem() : nullptr;
         outer != nullptr && !pages_by_bar_.contains(item); outer = outer->parentItem()) {
      if (QQuickItem* pages = find_pages(outer, item);
          pages != nullptr && paired_.insert(pages).second) {
        pages_by_bar_[item] = pages;
      }
    }
    for (QQuickItem* child : item->childItems()) {
      pair_tabs_with_pages(child);
    }
  }

  Handle add(Node node, QQuickItem* item, int page = -1) {
    targets_[node.handle] = {item, node.role, page};
    return nodes_.emplace_back(std::move(node)).handle;
  }

  void add_popup(QQuickItem* root) {
    QObject* popup = popup_of(root);
    if (!is_true(popup, "visible") || is_a(popup, "QQuickToolTip") ||
        listed_menus_.contains(popup) || is_a(item_in(popup, "parent"), "QQuickComboBox")) {
      return;
    }
    const bool is_menu = is_a(popup, "QQuickMenu");
    Node node = node_for(popup, 0);
    node.role = is_a(popup, "QQuickDialog") ? "dialog" : "popup";
    node.active = is_menu || is_stock_chooser(popup) || is_true(popup, "modal");
    node.set("title", text_in(popup, "title").toStdString());
    node.flag("visible", true);
    node.flag("modal", node.active);
    const Place inside{add(std::move(node), root)};
    if (is_menu) {
      add_menu(popup, inside.parent);
    } else if (!is_stock_chooser(popup)) {
      add_children(root, inside);
    } else if (QQuickItem* cancel = dialog_button(popup, reject_role)) {
      add_item(cancel, inside);
    }
  }

  void add_menu(QObject* menu, Handle parent) {
    for (int i = 0; i < count_of(menu); ++i) {
      if (QQuickItem* entry = item_at(menu, i)) {
        add_item(entry, {.parent = parent, .scrolls = true, .is_shut = !is_true(menu, "visible")});
      }
    }
  }

  void add_children(QQuickItem* container, Place place) {
    place.scrolls |= is_a(container, "QQuickFlickable");
    const QList<QQuickItem*> children = container->childItems();
    // A style decorates its controls. What the application puts there may be widgets.
    const QQuickItem* ground =
        is_a(container, "QQuickControl") ? item_in(container, "background") : nullptr;
    const QQuickItem* caption = is_a(container, "QQuickScrollView") ||
                                        is_a(container, "QQuickFlickable") || children.size() == 1
                                    ? place.before
                                    : nullptr;
    place.before = caption;
    for (QQuickItem* child : children) {
      if (popup_of(child) != nullptr) {
        popups_.push_back(child);
      } else if ((child != ground || is_own(ground)) && !paired_.contains(child) &&
                 !is_a(child, "QQuickScrollBar") && !is_a(child, "QQuickScrollIndicator")) {
        add_item(child, place);
      }
      place.before = caption != nullptr ? caption : child;
    }
  }

  void add_item(QQuickItem* item, Place place) {
    place.visible &= place.is_shut || (item->isVisible() && item->opacity() > 0);
    if (is_a(item, "QQuickTabBar") || is_a(item, "QQuickSwipeView")) {
      add_tabs(item, place);
      return;
    }
    Node node = node_for(item, place.parent);
    const bool has_children = read_item(item, node);
    const bool is_output = node.role == "label" || node.role == "image";
    if (!node.role.empty() && !(place.only_controls && is_output)) {
      QObject* menu = menu_of(item);
      node.active = is_true(menu, "visible");
      complete(node, item, place, !has_children && !is_output);
      const Handle handle = add(std::move(node), item);
      if (menu != nullptr && listed_menus_.insert(menu).second) {
        add_menu(menu, handle);
      } else if (is_view(item)) {
        add_controls_of_rows(item, {handle, place.visible, true, place.is_shut});
      } else if (is_a(item, "QQuickControl")) {
        place.parent = handle;
      }
    }
    if (has_children) {
      add_children(item, place);
    }
  }

  static void complete(Node& node, QQuickItem* item, const Place& place, bool is_control) {
    node.flag("visible", place.visible);
    node.flag("enabled", item->isEnabled());
    if (is_control && is_a(place.before, "QQuickText")) {
      node.caption = words_in(place.before);
    }
    if (is_control && place.visible && !place.is_shut && !place.scrolls &&
        item->window() != nullptr && item->window()->isVisible() && !exposed_point(item)) {
      node.flag("reachable", false);
    }
  }

  void add_controls_of_rows(QQuickItem* view, Place place) {
    for (const char* end : {"headerItem", "footerItem"}) {
      if (QQuickItem* item = item_in(view, end)) {
        add_item(item, place);
      }
    }
    std::vector<std::vector<QQuickItem*>> rows = rows_of(view);
    // The rows of a longer list are sampled. That would skip most pages of a list of pages.
    for (const std::vector<QQuickItem*>& cells : rows) {
      if (count_of(view) > most_rows_offered && count_of(view) <= longest_list_of_pages &&
          is_a(cells.front(), "QQuickItemDelegate") && !is_true(cells.front(), "checkable")) {
        add_item(cells.front(), place);
      }
    }
    rows.resize(std::min(rows.size(), most_rows_with_controls));
    place.only_controls = true;
    for (const std::vector<QQuickItem*>& cells : rows) {
      for (QQuickItem* cell : cells) {
        // A click on a whole row is its `select`.
        is_a(cell, "QQuickAbstractButton") ? add_children(cell, place) : add_item(cell, place);
      }
    }
  }

  /// A swipe view with no tab bar is given tabs, which stand for the swipes.
  void add_tabs(QQuickItem* holder, const Place& place) {
    const bool has_buttons = is_a(holder, "QQuickTabBar");
    QQuickItem* pages = has_buttons ? pages_by_bar_[holder] : holder;
    for (int index = 0; index < std::min(count_of(holder), most_rows); ++index) {
      QQuickItem* tab = item_at(holder, index);
      const bool is_current = index == holder->property("currentIndex").toInt();
      Node node = node_for(tab, place.parent);
      if (has_buttons) {
        read_item(tab, node);
      } else {
        node.handle = handle_of(qt::serial_of(tab), 1);
        node.role = "tab";
        node.set("label", "page " + std::to_string(index + 1));
        node.flag("selected", is_current);
      }
      node.flag("visible", place.visible && (place.is_shut || tab->isVisible() || !has_buttons));
      node.flag("enabled", tab->isEnabled() && (has_buttons || is_true(holder, "interactive")));
      const Handle handle =
          has_buttons ? add(std::move(node), tab) : add(std::move(node), holder, index);
      if (QQuickItem* page = pages != nullptr ? page_of(pages, index) : nullptr) {
        add_item(page, {handle, place.visible, place.scrolls, place.is_shut || !is_current});
      }
    }
  }

  Targets& targets_;
  std::vector<Node> nodes_;
  std::vector<QQuickItem*> popups_;
  std::set<const QObject*> listed_menus_;
  std::map<const QQuickItem*, QQuickItem*> pages_by_bar_;
  std::set<const QQuickItem*> paired_;
};

} // namespace

std::vector<QQuickWindow*> quick_windows() {
  std::vector<QQuickWindow*> windows;
  for (QWindow* any : QGuiApplication::allWindows()) {
    if (auto* window = qobject_cast<QQuickWindow*>(any);
        window != nullptr && window->type() != Qt::SplashScreen && window->type() != Qt::ToolTip) {
      windows.insert(windows.begin(), window);
    }
  }
  return windows;
}

WindowNodes list_items(QQuickWindow* window, Handle host, Targets& targets) {
  WindowNodes nodes = Lister(targets).list(window, host);
  // From Qt 6.8, a popup may have a window of its own, which holds nothing else.
  if (is_a(window, "QQuickPopupWindow")) {
    nodes.content.clear();
  }
  return nodes;
}

bool is_stock_chooser(const QObject* popup) {
  return is_a(popup, "QQuickFileDialogImpl") || is_a(popup, "QQuickFolderDialogImpl");
}

QQuickItem* dialog_button(const QObject* dialog, int role) {
  for (QObject* object : item_in(dialog, "footer")->findChildren<QObject*>()) {
    if (is_a(object, "QQuickDialogButtonBoxAttached") &&
        object->property("buttonRole").toInt() == role) {
      return qobject_cast<QQuickItem*>(object->parent());
    }
  }
  return nullptr;
}

} // namespace guidart::agent::quick
