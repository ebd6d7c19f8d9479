#pragma once

#include "loop/toolkit.h"
#include "qt_gui/qt_serials.h"
#include "qt_gui/qt_words.h"

#include <QAction>
#include <QPointer>
#include <QWidget>
#include <optional>
#include <unordered_map>

namespace guidart::agent::qt {

/// What a handle stands for: a widget, an action in a menu, or a tab of a tab bar.
struct Target {
  QPointer<QWidget> widget;
  QPointer<QAction> action;
  int tab = -1;
  /// The arrow of a tool button that has both an action and a menu.
  bool is_arrow = false;
  /// It has no standard events, only those of the mouse and the keys.
  bool is_painted = false;
};
using Targets = std::unordered_map<Handle, Target>;

bool is_qt_class(const QMetaObject* type);

/// The widget that draws and takes the mouse for `widget`: a scroll area's viewport, or itself.
QWidget* surface_of(QWidget* widget);

/// A point of `widget`, in its own coordinates, where a click reaches it and not something above.
std::optional<QPoint> exposed_point(QWidget* widget);

} // namespace guidart::agent::qt
