#include "qt/qt_tree.h"

#include "loop/grid_cells.h"
#include "qt/qt_choosers.h"
#include "qt/qt_pixels.h"
#include "qt/qt_properties.h"
#include "qt/qt_styles.h"
#include "qt_gui/qt_placement.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QLayout>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>
#include <set>

namespace guidart::agent::qt {
namespace {

bool is_machinery(const QWidget* widget) {
  static const std::set<std::string_view> classes{
      "QScrollBar",         "QSizeGrip",   "QSplitterHandle",   "QFocusFrame",
      "QRubberBand",        "QTipLabel",   "QToolBarSeparator", "QComboBoxPrivateContainer",
      "QAlphaWidget",       "QRollEffect", "QDesktopWidget",    "QDesktopScreenWidget",
      "QShapedPixmapWindow"};
  return classes.contains(widget->metaObject()->className()) ||
         widget->objectName() == QLatin1String("qt_menubar_ext_button");
}

/// Until its window is first shown, every widget counts as hidden to Qt.
bool is_told_to_hide(const QWidget* widget) {
  return widget->isHidden() && widget->testAttribute(Qt::WA_WState_ExplicitShowHide);
}

QLabel* label_before(const QLayout* layout, const QWidget* widget) {
  // Not count(): a main window's layout answers that with a warning.
  for (int i = 0; layout != nullptr && layout->itemAt(i) != nullptr; ++i) {
    if (QLabel* nested = label_before(layout->itemAt(i)->layout(), widget)) {
      return nested;
    }
    if (layout->itemAt(i)->widget() == widget && i > 0) {
      return qobject_cast<QLabel*>(layout->itemAt(i - 1)->widget());
    }
  }
  return nullptr;
}

std::string caption_of(const QWidget* widget) {
  const QWidget* parent = widget->parentWidget();
  for (QObject* sibling : parent->children()) {
    if (auto* label = qobject_cast<QLabel*>(sibling);
        label != nullptr && label->buddy() == widget) {
      return label_of(label->text());
    }
  }
  const QLabel* label = label_before(parent->layout(), widget);
  return label != nullptr ? label_of(label->text()) : "";
}

std::set<QWidget*> overlapping_in(const QObject* layout) {
  const auto* grid = qobject_cast<const QGridLayout*>(layout);
  std::vector<GridCells<QWidget>> taken;
  for (int i = 0; grid != nullptr && i < grid->count(); ++i) {
    if (QWidget* widget = grid->itemAt(i)->widget();
        widget != nullptr && !is_told_to_hide(widget)) {
      auto& cells = taken.emplace_back(GridCells<QWidget>{widget});
      grid->getItemPosition(i, &cells.row, &cells.column, &cells.rows, &cells.columns);
    }
  }
  std::set<QWidget*> found = overlapping(taken);
  for (const QObject* nested : layout != nullptr ? layout->children() : QObjectList()) {
    found.merge(overlapping_in(nested));
  }
  return found;
}

QMenu* menu_of(const QWidget* widget) {
  if (const auto* push = qobject_cast<const QPushButton*>(widget)) {
    return push->menu();
  }
  const auto* tool = qobject_cast<const QToolButton*>(widget);
  if (tool == nullptr || (tool->menu() == nullptr && tool->defaultAction() == nullptr)) {
    return nullptr;
  }
  return tool->menu() != nullptr ? tool->menu() : tool->defaultAction()->menu();
}

class Lister {
public:
  /// `shown_elsewhere` gains the menus that were listed under a hidden entry and have a visible
  /// one.
  Lister(Targets& targets, std::set<const QWidget*>& shown_elsewhere)
      : targets_(targets), shown_elsewhere_(shown_elsewhere) {}

  std::vector<Node> list(const std::vector<QWidget*>& windows = application_windows()) {
    for (QWidget* window : windows) {
      if (qobject_cast<QMenu*>(window) == nullptr) {
        add_window(window);
      }
    }
    // A menu that no entry leads to, such as a context menu, counts as a window while it is open.
    for (QWidget* window : windows) {
      if (qobject_cast<QMenu*>(window) != nullptr && window->isVisible() &&
          !listed_menus_.contains(window)) {
        add_window(window);
      }
    }
    return std::move(nodes_);
  }

private:
  /// What a widget inherits from the containers around it.
  struct Place {
    Handle parent = 0;
    bool visible = true;
    bool scrolls = false;
    bool overlaps = false;
  };

  static Node node_for(QWidget* widget, Handle parent) {
    Node node;
    node.handle = handle_of(serial_of(widget));
    node.parent = parent;
    node.type = widget->metaObject()->className();
    node.id = widget->objectName().toStdString();
    return node;
  }

  Handle add(Node node, Target target) {
    target.is_painted = node.role == "custom" || node.role == "canvas";
    targets_[node.handle] = std::move(target);
    return nodes_.emplace_back(std::move(node)).handle;
  }

  void add_window(QWidget* window) {
    const bool is_popup = window->windowType() == Qt::Popup;
    // Applications keep spare widgets without a parent. They are windows only once they are shown.
    if (!window->isVisible() && !window->inherits("QDialog") && !window->inherits("QMainWindow")) {
      return;
    }
    Node node = node_for(window, 0);
    node.role = is_popup ? "popup" : window->inherits("QDialog") ? "dialog" : "window";
    node.active =
        window == (QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                                : QApplication::activeWindow());
    QString title = window->windowTitle();
    node.set("title", title.replace("[*]", window->isWindowModified() ? "*" : "").toStdString());
    node.flag("visible", window->isVisible());
    node.flag("modal", window->isModal() || is_popup);
    node.set("style", style_of(window));
    node.set("offscreen", top_is_off_screen(window->windowHandle()));
    node.set("chooser", request_of(window));
    const Place inside{add(std::move(node), {window, nullptr})};
    if (auto* menu = qobject_cast<QMenu*>(window)) {
      add_actions(menu, inside.parent, true);
    } else if (!is_stock_chooser(window)) {
      add_window_content(window, inside);
    } else if (auto* box = window->findChild<QDialogButtonBox*>()) {
      for (QAbstractButton* button : box->buttons()) {
        if (box->buttonRole(button) == QDialogButtonBox::RejectRole) {
          add_widget(button, inside);
        }
      }
      for (QWidget* added : additions_to(window)) {
        add_widget(added, inside);
      }
    }
  }

  /// A window can be a single control, such as a bare text editor or a completer's list.
  void add_window_content(QWidget* window, const Place& inside) {
    Node node = node_for(window, inside.parent);
    node.handle = handle_of(serial_of(window), 1);
    if (read_widget(window, node)) {
      add_canvas(window, inside);
      add_children(window, inside);
      return;
    }
    node.flag("visible", true);
    node.flag("enabled", window->isEnabled());
    add(std::move(node), {window, nullptr});
  }

  void add_children(QWidget* container, Place place) {
    place.scrolls |= container->inherits("QAbstractScrollArea");
    const std::set<QWidget*> crowded = overlapping_in(container->layout());
    for (QObject* object : container->children()) {
      auto* child = qobject_cast<QWidget*>(object);
      if (child != nullptr && !child->isWindow() && !is_machinery(child)) {
        Place own = place;
        own.visible &= !is_told_to_hide(child);
        own.overlaps |= crowded.contains(child);
        add_widget(child, own);
      }
    }
  }

  void add_widget(QWidget* widget, Place place) {
    if (auto* bar = qobject_cast<QTabBar*>(widget)) {
      add_tabs(bar, place);
      return;
    }
    if (widget->objectName() == QLatin1String("qt_tabwidget_stackedwidget")) {
      return;
    }
    Node node = node_for(widget, place.parent);
    const bool has_children = read_widget(widget, node);
    if (!node.role.empty()) {
      const bool opens_menu = node.role == "menu button";
      node.flag("visible", place.visible);
      node.flag("enabled", widget->isEnabled());
      node.set("overlaps", place.overlaps ? "true" : "");
      if (!has_children && node.role != "label") {
        node.caption = caption_of(widget);
        if (widget->isVisible() && !place.scrolls && !exposed_point(widget)) {
          node.flag("reachable", false);
        }
      }
      node.active = opens_menu && menu_of(widget)->isVisible();
      place.parent = add(std::move(node), {widget, nullptr});
      if (opens_menu || qobject_cast<QMenuBar*>(widget) != nullptr) {
        add_actions(opens_menu ? menu_of(widget) : widget, place.parent, place.visible);
      } else if (auto* tool = qobject_cast<QToolButton*>(widget);
                 tool != nullptr && menu_of(tool) != nullptr &&
                 tool->popupMode() == QToolButton::MenuButtonPopup) {
        add_arrow(tool, place.visible);
      }
    } else {
      add_canvas(widget, place);
    }
    if (has_children) {
      add_children(widget, place);
    }
  }

  /// What a widget with no role paints. Its children do not lie under it.
  void add_canvas(QWidget* widget, const Place& place) {
    if (!paints_itself(widget)) {
      return;
    }
    Node node = node_for(widget, place.parent);
    node.handle = handle_of(serial_of(widget), 5);
    node.role = "canvas";
    node.caption = widget->isWindow() ? "" : caption_of(widget);
    node.flag("visible", place.visible);
    node.flag("enabled", widget->isEnabled());
    node.set("pixels", pixels_of(widget));
    add(std::move(node), {widget, nullptr});
  }

  /// It follows its button's node, and is that node's sibling.
  void add_arrow(QToolButton* button, bool visible) {
    Node node = node_for(button, nodes_.back().parent);
    node.handle = handle_of(serial_of(button), 4);
    node.role = "menu button";
    node.caption = label_of(button->text()) + " menu";
    node.active = menu_of(button)->isVisible();
    node.flag("visible", visible);
    node.flag("enabled", button->isEnabled());
    add_actions(menu_of(button), add(std::move(node), {.widget = button, .is_arrow = true}),
                visible);
  }

  void add_tabs(QTabBar* bar, const Place& place) {
    auto* pages = qobject_cast<QTabWidget*>(bar->parentWidget());
    for (int index = 0; index < std::min(bar->count(), most_rows); ++index) {
      QWidget* page = pages != nullptr ? pages->widget(index) : nullptr;
      Node node = node_for(bar, place.parent);
      node.handle = page != nullptr
                        ? handle_of(serial_of(page), 2)
                        : handle_of(serial_of(bar), static_cast<std::uint64_t>(index) + 3);
      node.id = page != nullptr ? page->objectName().toStdString() : "";
      node.role = "tab";
      node.set("label", label_of(bar->tabText(index)));
      node.flag("selected", index == bar->currentIndex());
      node.set("image", image_of(bar->tabIcon(index)));
      node.flag("visible", place.visible);
      node.flag("enabled", bar->isEnabled() && bar->isTabEnabled(index));
      const Handle tab = add(std::move(node), {bar, nullptr, index});
      if (page != nullptr) {
        // A tab widget may hide its bar and still show the current page.
        const bool pages_visible = pages->isVisibleTo(pages->window()) || place.visible;
        add_widget(page, {tab, pages_visible, place.scrolls});
      }
    }
  }

  /// One menu can hang under several entries. Its items are listed under the first that is visible.
  void add_actions(QWidget* menu, Handle parent, bool visible) {
    if (!visible && shown_elsewhere_.contains(menu)) {
      return;
    }
    if (const auto [listed, is_first] = listed_menus_.emplace(menu, visible); !is_first) {
      if (visible && !listed->second) {
        shown_elsewhere_.insert(menu);
      }
      return;
    }
    for (QAction* action : menu->actions()) {
      if (action->isSeparator() ||
          (action->inherits("QWidgetAction") && action->text().isEmpty())) {
        continue;
      }
      Node node;
      node.handle = handle_of(serial_of(action), serial_of(menu));
      node.parent = parent;
      read_menu_item(action, node);
      node.active = action->menu() != nullptr && action->menu()->isVisible();
      node.flag("visible", action->isVisible());
      node.flag("enabled", action->isEnabled());
      const Handle item = add(std::move(node), {menu, action});
      if (action->menu() != nullptr) {
        add_actions(action->menu(), item, visible && action->isVisible());
      }
    }
  }

  Targets& targets_;
  std::vector<Node> nodes_;
  std::set<const QWidget*>& shown_elsewhere_;
  /// With whether the entry that they are listed under is visible.
  std::map<const QWidget*, bool> listed_menus_;
};

} // namespace

std::vector<QWidget*> application_windows() {
  std::vector<QWidget*> windows;
  for (QWidget* window : QApplication::topLevelWidgets()) {
    // Closed menus cannot be told apart here, and get their numbers from their entries.
    const bool is_closed_menu = !window->isVisible() && qobject_cast<QMenu*>(window) != nullptr;
    if (!is_machinery(window) && !is_closed_menu && window->windowType() != Qt::ToolTip &&
        window->windowType() != Qt::SplashScreen) {
      windows.push_back(window);
    }
  }
  // Qt lists them in the order of their addresses. Windows met together are ordered by what they
  // are.
  std::ranges::sort(windows, {}, [](const QWidget* window) {
    return std::tuple(std::string_view(window->metaObject()->className()), window->objectName(),
                      window->windowTitle());
  });
  std::ranges::for_each(windows, serial_of);
  std::ranges::sort(windows, {}, serial_of);
  return windows;
}

std::vector<Node> list_widgets(Targets& targets) {
  targets.clear();
  std::set<const QWidget*> shown_elsewhere;
  std::vector<Node> nodes = Lister(targets, shown_elsewhere).list();
  return shown_elsewhere.empty() ? std::move(nodes) : Lister(targets, shown_elsewhere).list();
}

std::vector<Node> list_part(const Targets& latest, const Input& part) {
  if (const auto found = latest.find(part.handle); part.text == "widget" && found != latest.end()) {
    Node node{.handle = part.handle};
    if (found->second.action != nullptr) {
      read_menu_item(found->second.action, node);
    } else if (found->second.widget != nullptr) {
      read_widget(found->second.widget, node);
    }
    return {node};
  }
  std::vector<QWidget*> windows = application_windows();
  std::erase_if(windows, [&](const QWidget* window) {
    return !part.covers(window == QApplication::activeWindow(), window->isVisible());
  });
  Targets targets;
  std::set<const QWidget*> shown_elsewhere;
  return Lister(targets, shown_elsewhere).list(windows);
}

} // namespace guidart::agent::qt
