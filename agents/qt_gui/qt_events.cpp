#include "qt_gui/qt_events.h"

#include <QGuiApplication>
#include <QKeySequence>
#include <QPointer>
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

// In milliseconds between two events of the mouse: too long for a double click, and short enough.
constexpr int slow_pace = 1000;
constexpr int quick_pace = 10;
constexpr int moves_in_a_drag = 4;

/// The mouse, from the first stage of a gesture to its last.
struct Mouse {
  Qt::MouseButton button = Qt::LeftButton;
  QPointer<QWindow> window;
  QPoint point;

  /// A click may have destroyed its window.
  void send(QEvent::Type type, int pace = slow_pace) const {
    static int timestamp = 0;
    timestamp += pace;
    if (QWindow* target = window ? window.data() : QGuiApplication::focusWindow()) {
      qt_handleMouseEvent(target, point, target->mapToGlobal(point),
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : button,
                          type == QEvent::MouseMove ? Qt::NoButton : button, type, {}, timestamp);
    }
  }
};

std::shared_ptr<Mouse> append_press(Gesture& gesture, Aim aim, Qt::MouseButton button) {
  auto mouse = std::make_shared<Mouse>();
  gesture.push_back({[mouse, button, aim = std::move(aim)]() -> std::string {
    const WindowSpot spot = aim();
    if (spot.window == nullptr) {
      return out_of_reach;
    }
    *mouse = {button, spot.window, spot.point};
    mouse->send(QEvent::MouseButtonPress);
    return {};
  }});
  return mouse;
}

} // namespace

void append_click(Gesture& gesture, Aim aim, Qt::MouseButton button) {
  gesture.push_back(always([mouse = append_press(gesture, std::move(aim), button)] {
    mouse->send(QEvent::MouseButtonRelease, quick_pace);
  }));
}

void append_double_click(Gesture& gesture, Aim aim) {
  const auto mouse = append_press(gesture, std::move(aim), Qt::LeftButton);
  for (const QEvent::Type type :
       {QEvent::MouseButtonRelease, QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
    gesture.push_back(always([mouse, type] { mouse->send(type, quick_pace); }));
  }
}

void append_drag(Gesture& gesture, Aim from, Aim to) {
  auto end = std::make_shared<QPoint>();
  // Both ends are found before the press, which may scroll or resize the widget.
  const auto aim = [end, from = std::move(from), to = std::move(to)] {
    const WindowSpot last = to();
    *end = last.point;
    return from();
  };
  const auto mouse = append_press(gesture, aim, Qt::LeftButton);
  for (int left = moves_in_a_drag; left > 0; --left) {
    gesture.push_back(always([mouse, end, left] {
      mouse->point += (*end - mouse->point) / left;
      mouse->send(QEvent::MouseMove);
    }));
  }
  gesture.push_back(always([mouse] { mouse->send(QEvent::MouseButtonRelease); }));
}

void move_pointer_off(QWindow* window) {
  Mouse{Qt::NoButton, window, {-1, -1}}.send(QEvent::MouseMove);
}

void press_key(int key, Qt::KeyboardModifiers modifiers, const QString& text) {
  for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
    QWindow* popup = open_popup();
    if (QWindow* window = popup != nullptr ? popup : QGuiApplication::focusWindow()) {
      qt_handleKeyEvent(window, type, key, modifiers, text, false, 1);
    }
  }
}

void press_keys(const QString& keys) {
  // To Qt, Enter is the key of the number pad.
  const QKeySequence sequence(QString(keys).replace("Enter", "Return"), QKeySequence::PortableText);
  for (uint i = 0; i < static_cast<uint>(sequence.count()); ++i) {
#if QT_VERSION_MAJOR == 5
    const auto combined = static_cast<uint>(sequence[i]);
#else
    const auto combined = static_cast<uint>(sequence[i].toCombined());
#endif
    const auto key = static_cast<int>(combined & ~uint{Qt::KeyboardModifierMask});
    const Qt::KeyboardModifiers modifiers(QFlag(combined & uint{Qt::KeyboardModifierMask}));
    const bool types = key < Qt::Key_Escape && !(modifiers & ~Qt::ShiftModifier);
    const bool is_shifted = modifiers.testFlag(Qt::ShiftModifier);
    const QString letter = types                           ? QString(QChar(key))
                           : key == Qt::Key_Return         ? "\r"
                           : combined == uint{Qt::Key_Tab} ? "\t"
                                                           : "";
    press_key(key == Qt::Key_Tab && is_shifted ? Qt::Key_Backtab : key, modifiers,
              is_shifted ? letter : letter.toLower());
  }
}

void type_text(const QString& text) {
  for (const uint code : text.toUcs4()) {
    const char32_t character = code;
    const int key = code == '\n' ? Qt::Key_Return : static_cast<int>(QChar::toUpper(code));
    press_key(key, QChar::isUpper(code) ? Qt::ShiftModifier : Qt::NoModifier,
              code == '\n' ? QStringLiteral("\r") : QString::fromUcs4(&character, 1));
  }
}

void replace_text(const QString& text) {
  press_key(Qt::Key_A, Qt::ControlModifier);
  if (text.isEmpty()) {
    press_key(Qt::Key_Backspace);
  }
  type_text(text);
}

} // namespace guidart::agent::qt
