#include "qt_quick/quick_items.h"

#include "qt_gui/qt_words.h"

#include <QQmlContext>
#include <QQmlEngine>
#include <QQuickRenderControl>
#include <algorithm>

namespace guidart::agent::quick {
namespace {

/// A text takes the mouse too, but only for its links.
bool stops_clicks(const QQuickItem* item) {
  return item->acceptedMouseButtons().testFlag(Qt::LeftButton) &&
         (is_a(item, "QQuickControl") || is_a(item, "QQuickMouseArea") ||
          is_a(item, "QQuickTextInput") || is_a(item, "QQuickTextEdit")) &&
         !is_a(item, "QQuickScrollIndicator");
}

bool holds(const QQuickItem* item, QPoint in_window) {
  return item->contains(item->mapFromScene(in_window));
}

bool takes_click(const QQuickItem* item, QPoint point) {
  if (!item->isVisible() || !item->isEnabled() || is_a(item, "QQuickOverlay") ||
      (item->clip() && !holds(item, point))) {
    return false;
  }
  return (stops_clicks(item) && holds(item, point)) ||
         std::ranges::any_of(item->childItems(),
                             [&](const QQuickItem* child) { return takes_click(child, point); });
}

bool is_covered(const QQuickItem* item, QPoint point) {
  const QQuickItem* parent = item->parentItem();
  if (parent == nullptr || popup_of(item) != nullptr) {
    return false;
  }
  bool is_later = false;
  for (const QQuickItem* sibling : parent->childItems()) {
    if ((sibling->z() > item->z() || (is_later && sibling->z() == item->z())) &&
        takes_click(sibling, point)) {
      return true;
    }
    is_later |= sibling == item;
  }
  return is_covered(parent, point);
}

void scroll_along(QQuickItem* flickable, const char* position, qreal start, qreal end, qreal size) {
  const qreal now = flickable->property(position).toReal();
  flickable->setProperty(position,
                         start < now ? start : std::max(now, std::min(start, end - size)));
}

} // namespace

bool is_a(const QObject* object, const char* type) {
  return object != nullptr && object->inherits(type);
}

QObject* object_in(const QObject* object, const char* property) {
  return object != nullptr ? object->property(property).value<QObject*>() : nullptr;
}

QQuickItem* item_in(const QObject* object, const char* property) {
  return qobject_cast<QQuickItem*>(object_in(object, property));
}

QString text_in(const QObject* object, const char* property) {
  return object != nullptr ? object->property(property).toString() : QString();
}

bool is_true(const QObject* object, const char* property) {
  return object != nullptr && object->property(property).toBool();
}

QQuickItem* item_at(QObject* container, int index, const char* method) {
  QQuickItem* item = nullptr;
  QMetaObject::invokeMethod(container, method, Q_RETURN_ARG(QQuickItem*, item), Q_ARG(int, index));
  return item;
}

bool is_own(const QObject* object) {
  const QQmlContext* context = object != nullptr ? qmlContext(object) : nullptr;
  return context != nullptr && !context->baseUrl().path().contains(QLatin1String("/QtQuick/"));
}

std::string words_in(const QQuickItem* item) {
  std::string words = is_a(item, "QQuickText")        ? qt::plain(text_in(item, "text"))
                      : is_a(item, "QQuickTextInput") ? text_in(item, "displayText").toStdString()
                                                      : "";
  for (const QQuickItem* child : item->childItems()) {
    // All in a hidden item are hidden, and which would show cannot be told.
    const std::string more = child->isVisible() || !item->isVisible() ? words_in(child) : "";
    words += (words.empty() || more.empty() ? "" : " ") + more;
  }
  std::ranges::replace(words, '\n', ' ');
  return words;
}

QObject* popup_of(const QQuickItem* item) {
  return is_a(item, "QQuickPopupItem") ? item->parent() : nullptr;
}

QWindow* host_of(QQuickWindow* window, QPoint* offset) {
  QWindow* host = QQuickRenderControl::renderWindowFor(window, offset);
  return host != nullptr ? host : window;
}

QRect shown_area(const QQuickItem* item) {
  if (!item->isVisible() || item->window() == nullptr) {
    return {};
  }
  QRectF area(QPointF(), item->window()->size());
  for (const QQuickItem* outer = item; outer != nullptr; outer = outer->parentItem()) {
    if (outer == item || outer->clip()) {
      area &= outer->mapRectToScene({0, 0, outer->width(), outer->height()});
    }
  }
  return area.toRect();
}

std::optional<QPoint> exposed_point(QQuickItem* item) {
  const QRect whole = shown_area(item);
  const QRect area = whole.adjusted(2, 2, -2, -2);
  for (const QPoint point :
       {whole.center(), area.topLeft(), area.topRight(), area.bottomLeft(), area.bottomRight()}) {
    if (whole.contains(point) && holds(item, point) && !is_covered(item, point)) {
      return point;
    }
  }
  return std::nullopt;
}

void scroll_into_view(QQuickItem* item) {
  for (QQuickItem* outer = item->parentItem(); outer != nullptr; outer = outer->parentItem()) {
    if (is_a(outer, "QQuickFlickable") && !is_a(outer->parentItem(), "QQuickSwipeView")) {
      const QRectF place =
          item->mapRectToItem(item_in(outer, "contentItem"), {0, 0, item->width(), item->height()});
      if (outer->property("contentHeight").toReal() > outer->height()) {
        scroll_along(outer, "contentY", place.top(), place.bottom(), outer->height());
      }
      if (outer->property("contentWidth").toReal() > outer->width()) {
        scroll_along(outer, "contentX", place.left(), place.right(), outer->width());
      }
    }
  }
}

} // namespace guidart::agent::quick
