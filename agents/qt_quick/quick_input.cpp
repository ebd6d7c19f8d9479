#include "qt_quick/quick_input.h"

#include "loop/chosen_file.h"
#include "qt_quick/quick_properties.h"
#include "qt_quick/quick_rows.h"
#include "qt_quick/quick_tree.h"

#include <algorithm>

namespace guidart::agent::quick {
namespace {

using Item = QPointer<QQuickItem>;
using qt::WindowSpot;

constexpr int arrow_inset = 10;

WindowSpot spot_in_host(const QQuickItem* item, QPoint point) {
  QPoint offset;
  QWindow* host = host_of(item->window(), &offset);
  return {host, point + offset};
}

WindowSpot spot_on(const Item& item) {
  const std::optional<QPoint> point = item != nullptr ? exposed_point(item) : std::nullopt;
  return point ? spot_in_host(item, *point) : WindowSpot{};
}

/// `offset` counts from the corner of the part that shows, and is kept within it.
WindowSpot spot_at(const Item& item, QPoint offset) {
  const QRect area = item != nullptr ? shown_area(item) : QRect();
  return area.isEmpty()
             ? WindowSpot{}
             : spot_in_host(item,
                            area.topLeft() + QPoint(std::clamp(offset.x(), 0, area.width() - 1),
                                                    std::clamp(offset.y(), 0, area.height() - 1)));
}

/// Does nothing once the item has gone.
Stage with(const Item& item, std::function<void(QQuickItem*)> action, bool pause = false) {
  return always(
      [item, action = std::move(action)] {
        if (item != nullptr) {
          action(item);
        }
      },
      pause);
}

Gesture plan_mouse(const Item& item, const Input& input) {
  const auto aim_at = [item, numbers = input.numbers()](std::size_t first) {
    return [item, offset = QPoint(numbers.at(first), numbers.at(first + 1))] {
      return spot_at(item, offset);
    };
  };
  const qt::Aim aim = [item] { return spot_on(item); };
  Gesture gesture{with(item, scroll_into_view)};
  if (input.action == "point") {
    qt::append_click(gesture, aim_at(0));
  } else if (input.action == "drag") {
    qt::append_drag(gesture, aim_at(0), aim_at(2));
  } else if (input.action == "double-click") {
    qt::append_double_click(gesture, aim);
  } else {
    qt::append_click(gesture, aim,
                     input.action == "right-click" ? Qt::RightButton : Qt::LeftButton);
  }
  // Nothing stays hovered, and no tooltip comes up. A menu would close its submenu.
  if (menu_of(item) == nullptr && item->window() != nullptr) {
    gesture.push_back(always([window = QPointer(host_of(item->window()))] {
      if (window != nullptr && window->isVisible()) {
        qt::move_pointer_off(window);
      }
    }));
  }
  return gesture;
}

/// Focus comes as it does by the Tab key: a click would move the caret or a slider's handle.
Gesture plan_keys(const Target& target, std::function<void()> keys) {
  Gesture gesture;
  if (const Item item = target.item; !target.is_window()) {
    gesture.push_back(with(item, scroll_into_view));
    // Only a click gives the focus to the widget that Quick lies in.
    if (host_of(item->window()) != item->window() && !item->hasActiveFocus() &&
        target.role.starts_with("text ")) {
      qt::append_click(gesture, [item] { return spot_on(item); });
    }
    gesture.push_back({[item]() -> std::string {
      if (spot_on(item).window == nullptr) {
        return out_of_reach;
      }
      item->forceActiveFocus(Qt::TabFocusReason);
      return item->hasActiveFocus() ? "" : "it does not take the keyboard";
    }});
  }
  gesture.push_back(always(std::move(keys)));
  return gesture;
}

/// By the keys, since its rows are whatever the application makes them.
Gesture plan_choice(const Item& combo, int row) {
  Gesture gesture{with(combo, scroll_into_view)};
  // The middle of an editable box is its text; the arrow is at the end.
  qt::append_click(gesture, [combo] {
    return spot_on(combo).window == nullptr
               ? WindowSpot{}
               : spot_at(combo,
                         QPointF(combo->width() - arrow_inset, combo->height() / 2).toPoint());
  });
  gesture.back().pause = true;
  gesture.push_back({[combo, row]() -> std::string {
    if (!is_true(object_in(combo, "popup"), "visible")) {
      return "its list did not open";
    }
    combo->forceActiveFocus();
    const int way = row - combo->property("highlightedIndex").toInt();
    for (int left = std::abs(way); left > 0; --left) {
      qt::press_key(way > 0 ? Qt::Key_Down : Qt::Key_Up);
    }
    qt::press_key(Qt::Key_Return);
    return {};
  }});
  return gesture;
}

Gesture plan_row_input(QQuickItem* view, const Input& input) {
  const std::vector<std::vector<QQuickItem*>> rows = rows_of(view);
  const auto number = static_cast<std::size_t>(input.numbers()[0]);
  return number < rows.size() ? plan_mouse(rows[number].front(), input)
                              : refusal("it has no such row");
}

Gesture plan_step(const Target& target, bool up) {
  const bool is_level = target.item->property("orientation").toInt() == Qt::Horizontal;
  return plan_keys(target, [=] {
    qt::press_key(is_level ? (up ? Qt::Key_Right : Qt::Key_Left)
                           : (up ? Qt::Key_Up : Qt::Key_Down));
  });
}

void close_window(QQuickItem* root) {
  QObject* popup = popup_of(root);
  if (popup == nullptr) {
    root->window()->close();
  } else if (is_true(popup, "closePolicy")) {
    QMetaObject::invokeMethod(popup, is_a(popup, "QQuickDialog") ? "reject" : "close");
  }
}

/// Closing the outermost menu closes the others.
void close_menus(QQuickItem* entry) { QMetaObject::invokeMethod(menu_of(entry), "dismiss"); }

Gesture plan_file_choice(const Item& root, const Input& input) {
  QQuickItem* accept =
      is_stock_chooser(popup_of(root)) ? dialog_button(popup_of(root), accept_role) : nullptr;
  if (accept == nullptr) {
    return refusal("it is not a file chooser");
  }
  Gesture gesture = plan_mouse(accept, {.action = "click"});
  const auto name_file = [input](QQuickItem* chooser) {
    popup_of(chooser)->setProperty(input.text.empty() ? "selectedFolder" : "selectedFile",
                                   QUrl::fromLocalFile(QString::fromStdString(chosen_file(input))));
  };
  gesture.insert(gesture.begin(), with(root, name_file, true));
  return gesture;
}

} // namespace

Gesture plan_input(const Target& target, const Input& input) {
  const std::string& action = input.action;
  const QString text = QString::fromStdString(input.text);
  const Item& item = target.item;
  if (target.page >= 0) {
    return {with(item, [page = target.page](QQuickItem* view) {
      QMetaObject::invokeMethod(view, "setCurrentIndex", Q_ARG(int, page));
    })};
  }
  if (is_view(item) && !text.isEmpty() && (action == "select" || action.ends_with("-click"))) {
    return plan_row_input(item, input);
  }
  if (action.ends_with("click") || action == "point" || action == "drag") {
    return plan_mouse(item, input);
  }
  if (action == "type") {
    const bool adds = target.role == "text area";
    return plan_keys(target, [adds, text] { adds ? qt::type_text(text) : qt::replace_text(text); });
  }
  if (action == "fill") {
    Gesture gesture = plan_keys(target, [text] { qt::replace_text(text); });
    // Leaving a field is what has it checked.
    gesture.push_back(with(item, [](QQuickItem* field) { field->setFocus(false); }));
    return gesture;
  }
  if (action == "press" || action == "select-all") {
    return plan_keys(target,
                     [keys = action == "press" ? text : "Ctrl+A"] { qt::press_keys(keys); });
  }
  if (action == "increase" || action == "decrease") {
    return plan_step(target, action == "increase");
  }
  if (action == "select" && target.role == "combo box") {
    return plan_choice(item, text.toInt());
  }
  if (action == "open" || action == "save") {
    return plan_file_choice(item, input);
  }
  if (action == "close" || action == "dismiss") {
    return {with(item, action == "close" ? close_window : close_menus)};
  }
  return refusal("Qt Quick's agent has no action \"" + action + "\" for this widget");
}

} // namespace guidart::agent::quick
