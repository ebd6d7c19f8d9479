#pragma once

#include "loop/screen_edge.h"

#include <QScreen>
#include <QWindow>

namespace guidart::agent::qt {

/// The `offscreen` property. Windows without a frame may be parked out of sight on purpose.
inline const char* top_is_off_screen(const QWindow* window) {
  if (window == nullptr || !window->isVisible() || window->screen() == nullptr ||
      (window->type() != Qt::Window && window->type() != Qt::Dialog) ||
      window->flags().testFlag(Qt::FramelessWindowHint)) {
    return "";
  }
  const QRect screen = window->screen()->virtualGeometry();
  const QRect area = window->geometry().translated(-screen.topLeft());
  return agent::top_is_off_screen(area.x(), area.y(), area.width(), screen.width(),
                                  screen.height());
}

} // namespace guidart::agent::qt
