#pragma once

#include "loop/toolkit.h"

#include <QWindow>

/// The mouse and the keyboard, as a Qt program sees them.
namespace guidart::agent::qt {

struct WindowSpot {
  QWindow* window = nullptr;
  QPoint point;
};

/// Finds the place for the mouse when its turn has come. No window means that there is none.
using Aim = std::function<WindowSpot()>;

void append_click(Gesture& gesture, Aim aim, Qt::MouseButton button = Qt::LeftButton);
void append_double_click(Gesture& gesture, Aim aim);
void append_drag(Gesture& gesture, Aim from, Aim to);
void move_pointer_off(QWindow* window);

/// The widgets' part sets this: only it knows which of its popups has the keyboard.
inline QWindow* (*open_popup)() = []() -> QWindow* { return nullptr; };

/// Keys go to the open popup, or else to the window with the focus.
void press_key(int key, Qt::KeyboardModifiers modifiers = {}, const QString& text = {});
/// As a menu shows them: "Ctrl+S", "Enter", "Ctrl+X, Ctrl+C".
void press_keys(const QString& keys);
void type_text(const QString& text);
/// Selects all that the focused widget holds, and types over it.
void replace_text(const QString& text);

} // namespace guidart::agent::qt
