#include "qt/qt_input.h"

#include "qt/qt_choosers.h"
#include "qt/qt_devices.h"
#include "qt/qt_row_input.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>
#include <QTabBar>
#include <QToolButton>
#include <algorithm>

namespace guidart::agent::qt {
namespace {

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

Gesture plan_choice(const QPointer<QComboBox>& combo, int row) {
  Gesture gesture;
  append_click(gesture, [combo] {
    const Spot spot = spot_on({combo.data(), nullptr});
    // The middle of an editable box is its text; the arrow is at the end.
    return spot.widget != nullptr ? Spot{combo, {combo->width() - 8, combo->height() / 2}} : spot;
  });
  gesture.back().pause = true;
  append_click(gesture,
               [combo, row] { return spot_on_cell(combo ? combo->view() : nullptr, row); });
  gesture.push_back({[combo]() -> std::string {
    if (combo == nullptr || !combo->view()->isVisible()) {
      return {};
    }
    press_key(Qt::Key_Escape);
    return "the item cannot be chosen";
  }});
  return gesture;
}

/// A menu bar that is too narrow keeps its last menus behind a button.
bool has_overflowed(const Target& target) {
  const auto* more =
      target.widget->findChild<QToolButton*>("qt_menubar_ext_button", Qt::FindDirectChildrenOnly);
  return more != nullptr && more->isVisible() && more->menu() != nullptr &&
         more->menu()->actions().contains(target.action);
}

/// Focus comes as it does by the Tab key: a click would move the caret or a slider's handle.
Stage focus(const Target& target) {
  return {[target]() -> std::string {
    if (spot_on(target).widget == nullptr) {
      return out_of_reach;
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

/// `offset` counts from the corner of the part that shows, and is kept within it.
Spot spot_at(const Target& target, QPoint offset) {
  if (target.widget == nullptr || !target.widget->isVisible()) {
    return {};
  }
  scroll_into_view(target.widget);
  QWidget* surface = surface_of(target.widget);
  const QRect area = surface->visibleRegion().boundingRect();
  return area.isEmpty()
             ? Spot{}
             : Spot{surface, area.topLeft() + QPoint(std::clamp(offset.x(), 0, area.width() - 1),
                                                     std::clamp(offset.y(), 0, area.height() - 1))};
}

Gesture plan_mouse(const Target& target, const Input& input) {
  const auto aim_at = [target, numbers = input.numbers()](std::size_t first) {
    return [target, offset = QPoint(numbers.at(first), numbers.at(first + 1))] {
      return spot_at(target, offset);
    };
  };
  const Aim aim = [target] { return spot_on(target); };
  Gesture gesture;
  if (input.action == "point") {
    append_click(gesture, aim_at(0));
  } else if (input.action == "drag") {
    append_drag(gesture, aim_at(0), aim_at(2));
  } else if (input.action == "double-click") {
    append_double_click(gesture, aim);
  } else if (has_overflowed(target)) {
    gesture = {always(
        [target] { qobject_cast<QMenuBar*>(target.widget)->setActiveAction(target.action); })};
  } else {
    append_click(gesture, aim, input.action == "click" ? Qt::LeftButton : Qt::RightButton);
  }
  return gesture;
}

Gesture plan_filling(const Target& target, const QString& text) {
  return {focus(target), always([text] { replace_text(text); }), always([target] {
            // Leaving a field is what has it checked.
            if (target.widget != nullptr) {
              target.widget->clearFocus();
            }
          })};
}

Gesture plan_press(const Target& target, const QString& keys) {
  const Stage press = always([keys] { press_keys(keys); });
  return target.widget->isWindow() && !target.is_painted ? Gesture{press}
                                                         : Gesture{focus(target), press};
}

void close_menus() {
  // Closing the outermost menu closes the others, and takes the menu bar out of keyboard mode.
  for (int depth = 0; depth < 20 && QApplication::activePopupWidget() != nullptr; ++depth) {
    QApplication::activePopupWidget()->close();
  }
}

} // namespace

Gesture plan_input(const Target& target, const Input& input) {
  const std::string& action = input.action;
  const QString text = QString::fromStdString(input.text);
  if (auto* view = qobject_cast<QAbstractItemView*>(target.widget)) {
    if (Gesture gesture = plan_row_input(view, input); !gesture.empty()) {
      return gesture;
    }
  }
  if (action.ends_with("click") || action == "point" || action == "drag") {
    return plan_mouse(target, input);
  }
  if (action == "type") {
    const bool adds = target.widget->inherits("QAbstractScrollArea");
    return {focus(target), always([adds, text] { adds ? type_text(text) : replace_text(text); })};
  }
  if (action == "fill") {
    return plan_filling(target, text);
  }
  if (action == "press" || action == "select-all") {
    return plan_press(target, action == "press" ? text : "Ctrl+A");
  }
  if (action == "increase" || action == "decrease") {
    const int key = action == "increase" ? Qt::Key_Up : Qt::Key_Down;
    return {focus(target), always([target, key] { step(target.widget, key); })};
  }
  if (action == "select" && target.widget->inherits("QComboBox")) {
    return plan_choice(qobject_cast<QComboBox*>(target.widget), text.toInt());
  }
  if (action == "open" || action == "save") {
    return plan_file_choice(target.widget, input);
  }
  if (action == "close") {
    return {always([target] {
      if (target.widget != nullptr) {
        close_window(target.widget);
      }
    })};
  }
  if (action == "dismiss") {
    return {always(close_menus)};
  }
  return refusal("Qt's agent has no action \"" + action + "\" for this widget");
}

} // namespace guidart::agent::qt
