#pragma once

#include "qt/qt_objects.h"

/// The mouse and the keyboard, as a Qt program sees them.
namespace guidart::agent::qt {

struct Spot {
  QWidget* widget = nullptr;
  QPoint point;
};

/// Finds the place for the mouse when its turn has come. No widget means that there is none.
using Aim = std::function<Spot()>;

void append_click(Gesture& gesture, Aim aim, Qt::MouseButton button = Qt::LeftButton);
void append_double_click(Gesture& gesture, Aim aim);
void append_drag(Gesture& gesture, Aim from, Aim to);

/// Keys go to the open popup, or else to the window with the focus.
void press_key(int key, Qt::KeyboardModifiers modifiers = {}, const QString& text = {});
/// As a menu shows them: "Ctrl+S", "Enter", "Ctrl+X, Ctrl+C".
void press_keys(const QString& keys);
void type_text(const QString& text);
/// Selects all that the focused widget holds, and types over it.
void replace_text(const QString& text);

void scroll_into_view(QWidget* widget);

} // namespace guidart::agent::qt
