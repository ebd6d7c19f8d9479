#include "qt/qt_objects.h"

#include <QAbstractScrollArea>
#include <QCheckBox>
#include <QGroupBox>
#include <QRadioButton>
#include <QStyleOption>

namespace guidart::agent::qt {
namespace {

/// Check boxes and the like are often stretched far beyond the part that takes clicks.
QPoint natural_point(QWidget* widget) {
  if (qobject_cast<QCheckBox*>(widget) != nullptr ||
      qobject_cast<QRadioButton*>(widget) != nullptr) {
    QStyleOptionButton option;
    option.initFrom(widget);
    const auto part = qobject_cast<QCheckBox*>(widget) != nullptr ? QStyle::SE_CheckBoxIndicator
                                                                  : QStyle::SE_RadioButtonIndicator;
    return widget->style()->subElementRect(part, &option, widget).center();
  }
  if (auto* group = qobject_cast<QGroupBox*>(widget)) {
    QStyleOptionGroupBox option;
    option.initFrom(group);
    option.text = group->title();
    option.textAlignment = group->alignment();
    option.subControls = QStyle::SC_All;
    return group->style()
        ->subControlRect(QStyle::CC_GroupBox, &option, QStyle::SC_GroupBoxCheckBox, group)
        .center();
  }
  return widget->rect().center();
}

} // namespace

bool is_qt_class(const QMetaObject* type) {
  return type->className()[0] == 'Q' && QChar(type->className()[1]).isUpper();
}

QWidget* surface_of(QWidget* widget) {
  auto* area = qobject_cast<QAbstractScrollArea*>(widget);
  return area != nullptr ? area->viewport() : widget;
}

std::optional<QPoint> exposed_point(QWidget* widget) {
  QWidget* window = widget->window();
  const QRect area = widget->rect().adjusted(2, 2, -2, -2);
  for (const QPoint point : {natural_point(widget), area.topLeft(), area.topRight(),
                             area.bottomLeft(), area.bottomRight()}) {
    const QPoint in_window = widget->mapTo(window, point);
    QWidget* hit = window->rect().contains(in_window) ? window->childAt(in_window) : nullptr;
    if (hit == widget || (hit != nullptr && widget->isAncestorOf(hit))) {
      return point;
    }
  }
  return std::nullopt;
}

} // namespace guidart::agent::qt
