#pragma once

#include "qt/qt_objects.h"
#include "qt_gui/qt_events.h"

namespace guidart::agent::qt {

/// A place for the mouse. No widget means that there is none.
struct Spot {
  QWidget* widget = nullptr;
  QPoint point;

  operator WindowSpot() const;
};

void scroll_into_view(QWidget* widget);

} // namespace guidart::agent::qt
