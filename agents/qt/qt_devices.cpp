#include "qt/qt_devices.h"

#include <QScrollArea>

namespace guidart::agent::qt {

Spot::operator WindowSpot() const {
  return widget != nullptr
             ? WindowSpot{widget->window()->windowHandle(), widget->mapTo(widget->window(), point)}
             : WindowSpot{};
}

void scroll_into_view(QWidget* widget) {
  for (QWidget* outer = widget->parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) {
      area->ensureWidgetVisible(widget);
    }
  }
}

} // namespace guidart::agent::qt
