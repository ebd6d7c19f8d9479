#include "qt/qt_input.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QListView>
#include <QMenu>
#include <QMenuBar>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>
#include <QTreeView>
#include <QWindow>
#include <memory>

// QtTest's inline functions call these, so every Qt since 5.11 exports them unchanged.
// NOLINTBEGIN(readability-identifier-naming)
QT_BEGIN_NAMESPACE
Q_GUI_EXPORT void qt_handleMouseEvent(QWindow*, const QPointF&, const QPointF&, Qt::MouseButtons,
                                      Qt::MouseButton, QEvent::Type, Qt::KeyboardModifiers, int);
Q_GUI_EXPORT void qt_handleKeyEvent(QWindow*, QEvent::Type, int, Qt::KeyboardModifiers,
                                    const QString&, bool, ushort);
QT_END_NAMESPACE
// NOLINTEND(readability-identifier-naming)

namespace guidart::agent::qt {
namespace {

struct Spot {
  QWidget* widget = nullptr;
  QPoint point;
};
/// Finds where to click when the click's turn has come. No widget means that there is no such
/// place.
using Aim = std::function<Spot()>;

void send_mouse(QWindow* window, QPoint point, QEvent::Type type) {
  // Far enough apart that two clicks are never a double click.
  static int timestamp = 0;
  timestamp += 1000;
  qt_handleMouseEvent(window, point, window->mapToGlobal(point),
                      type == QEvent::MouseButtonPress ? Qt::LeftButton : Qt::NoButton,
                      type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton, type, {},
                      timestamp);
}

void press_key(int key, Qt::KeyboardModifiers modifiers = {}, const QString& text = {}) {
  for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
    QWidget* popup = QApplication::activePopupWidget();
    if (QWindow* window =
            popup != nullptr ? popup->windowHandle() : QGuiApplication::focusWindow()) {
      qt_handleKeyEvent(window, type, key, modifiers, text, false, 1);
    }
  }
}

Stage keys(std::function<void()> action) {
  return {[action = std::move(action)] {
    action();
    return std::string();
  }};
}

void append_click(Gesture& gesture, Aim aim, bool pause = false) {
  struct Press {
    QPointer<QWindow> window;
    QPoint point;
  };
  auto press = std::make_shared<Press>();
  gesture.push_back({[press, aim = std::move(aim)]() -> std::string {
    const Spot spot = aim();
    if (spot.widget == nullptr) {
      return "it is covered or out of view";
    }
    QWidget* window = spot.widget->window();
    *press = {window->windowHandle(), spot.widget->mapTo(window, spot.point)};
    send_mouse(press->window, press->point, QEvent::MouseButtonPress);
    return {};
  }});
  gesture.push_back(keys([press] {
    if (QWindow* window = press->window ? press->window.data() : QGuiApplication::focusWindow()) {
      send_mouse(window, press->point, QEvent::MouseButtonRelease);
    }
  }));
  gesture.back().pause = pause;
}

void scroll_into_view(QWidget* widget) {
  for (QWidget* outer = widget->parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) {
      area->ensureWidgetVisible(widget);
    }
  }
}

Spot spot_on_action(QWidget* holder, QAction* action) {
  QRect area;
  if (auto* menu = qobject_cast<QMenu*>(holder)) {
    if (!menu->rect().contains(menu->actionGeometry(action))) {
      menu->setActiveAction(action); // Scrolls a menu that is taller than the screen.
    }
    area = menu->actionGeometry(action);
  } else if (auto* bar = qobject_cast<QMenuBar*>(holder)) {
    area = bar->actionGeometry(action);
  }
  return area.isValid() && holder->rect().contains(area.center()) ? Spot{holder, area.center()}
                                                                  : Spot{};
}

Spot spot_on(const Target& target) {
  QWidget* widget = target.widget;
  if (widget == nullptr || !widget->isVisible()) {
    return {};
  }
  scroll_into_view(widget);
  if (target.action != nullptr) {
    return spot_on_action(widget, target.action);
  }
  if (target.is_arrow) {
    return {widget, {widget->width() - 3, widget->height() / 2}};
  }
  if (auto* bar = qobject_cast<QTabBar*>(widget)) {
    const QRect tab = bar->tabRect(target.tab) & bar->rect();
    return tab.isValid() ? Spot{bar, tab.center()} : Spot{};
  }
  const std::optional<QPoint> point =
      widget->isWindow() ? widget->rect().center() : exposed_point(widget);
  return point ? Spot{widget, *point} : Spot{};
}

/// Rows are counted as they are shown: hidden ones are skipped, and expanded children count.
QModelIndex shown_row(const QAbstractItemView* view, int wanted) {
  const QAbstractItemModel* model = view->model();
  const auto* list = qobject_cast<const QListView*>(view);
  if (const auto* tree = qobject_cast<const QTreeView*>(view)) {
    QModelIndex index = model->index(0, 0, view->rootIndex());
    for (int row = 0; row < wanted && index.isValid(); ++row) {
      index = tree->indexBelow(index);
    }
    return index;
  }
  for (int row = 0; row < model->rowCount(view->rootIndex()); ++row) {
    if ((list == nullptr || !list->isRowHidden(row)) && wanted-- == 0) {
      return model->index(row, list != nullptr ? list->modelColumn() : 0, view->rootIndex());
    }
  }
  return {};
}

Spot spot_on_row(QAbstractItemView* view, int row) {
  if (view == nullptr || !view->isVisible() || view->model() == nullptr) {
    return {};
  }
  const QModelIndex index = shown_row(view, row);
  scroll_into_view(view);
  view->scrollTo(index);
  const QRect area = view->visualRect(index) & view->viewport()->rect();
  return area.isValid() ? Spot{view->viewport(), area.center()} : Spot{};
}

void append_choice(Gesture& gesture, const QPointer<QComboBox>& combo, int row) {
  append_click(
      gesture,
      [combo] {
        const Spot spot = spot_on({combo.data(), nullptr});
        // The middle of an editable box is its text; the arrow is at the end.
        return spot.widget != nullptr ? Spot{combo, {combo->width() - 8, combo->height() / 2}}
                                      : spot;
      },
      true);
  append_click(gesture, [combo, row] { return spot_on_row(combo ? combo->view() : nullptr, row); });
  gesture.push_back({[combo]() -> std::string {
    if (combo == nullptr || !combo->view()->isVisible()) {
      return {};
    }
    press_key(Qt::Key_Escape);
    return "the item cannot be chosen";
  }});
}

/// A menu bar that is too narrow keeps its last menus behind a button.
bool has_overflowed(const Target& target) {
  const auto* more =
      target.widget->findChild<QToolButton*>("qt_menubar_ext_button", Qt::FindDirectChildrenOnly);
  return more != nullptr && more->isVisible() && more->menu() != nullptr &&
         more->menu()->actions().contains(target.action);
}

void type_text(const QString& text) {
  for (const uint code : text.toUcs4()) {
    const char32_t character = code;
    const int key = code == '\n' ? Qt::Key_Return : static_cast<int>(QChar::toUpper(code));
    press_key(key, QChar::isUpper(code) ? Qt::ShiftModifier : Qt::NoModifier,
              code == '\n' ? QStringLiteral("\r") : QString::fromUcs4(&character, 1));
  }
}

/// Focus comes as it does by the Tab key: a click would move the caret or a slider's handle.
Stage focus(const Target& target) {
  return {[target]() -> std::string {
    if (spot_on(target).widget == nullptr) {
      return "it is covered or out of view";
    }
    if (!target.widget->hasFocus()) {
      target.widget->setFocus(Qt::TabFocusReason);
    }
    return {};
  }};
}

/// Keys go straight to a widget that takes no focus, as the wheel or a click would reach it.
void step(QWidget* widget, int key) {
  if (widget != nullptr && !widget->hasFocus()) {
    QKeyEvent event(QEvent::KeyPress, key, {});
    QApplication::sendEvent(widget, &event);
  } else {
    press_key(key);
  }
}

void close_window(QWidget* window) {
  if (window->windowType() == Qt::Popup) {
    press_key(Qt::Key_Escape);
  } else {
    window->close();
  }
}

} // namespace

Gesture plan_input(const Target& target, const Input& input) {
  const QString text = QString::fromStdString(input.text);
  Gesture gesture;
  if (input.action == "click" && has_overflowed(target)) {
    gesture = {
        keys([target] { qobject_cast<QMenuBar*>(target.widget)->setActiveAction(target.action); })};
  } else if (input.action == "click") {
    append_click(gesture, [target] { return spot_on(target); });
  } else if (input.action == "type") {
    gesture = {focus(target), keys([target, text] {
                 if (target.widget && !target.widget->inherits("QAbstractScrollArea")) {
                   press_key(Qt::Key_A, Qt::ControlModifier);
                 }
                 type_text(text);
               })};
  } else if (input.action == "increase" || input.action == "decrease") {
    const int key = input.action == "increase" ? Qt::Key_Up : Qt::Key_Down;
    gesture = {focus(target), keys([target, key] { step(target.widget, key); })};
  } else if (input.action == "select" && target.widget->inherits("QComboBox")) {
    append_choice(gesture, qobject_cast<QComboBox*>(target.widget), text.toInt());
  } else if (input.action == "select") {
    append_click(gesture, [target, row = text.toInt()] {
      return spot_on_row(qobject_cast<QAbstractItemView*>(target.widget), row);
    });
  } else if (input.action == "close") {
    gesture = {keys([target] {
      if (target.widget != nullptr) {
        close_window(target.widget);
      }
    })};
  } else if (input.action == "dismiss") {
    gesture = {keys([] {
      // Closing the outermost menu closes the others, and takes the menu bar out of keyboard mode.
      for (int depth = 0; depth < 20 && QApplication::activePopupWidget() != nullptr; ++depth) {
        QApplication::activePopupWidget()->close();
      }
    })};
  } else {
    gesture = refusal("Qt's agent has no action \"" + input.action + "\"");
  }
  return gesture;
}

} // namespace guidart::agent::qt
