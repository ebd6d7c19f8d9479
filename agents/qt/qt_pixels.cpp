#include "qt/qt_pixels.h"

#include "qt/qt_handlers.h"
#include "qt/qt_objects.h"
#include "qt_gui/qt_pictures.h"

#include <QBackingStore>
#include <QLabel>
#include <QPainter>

namespace guidart::agent::qt {
namespace {

constexpr int icon_size = 24;

/// Icons and pixmaps are many, and rarely change.
template <typename Source>
const std::string& remembered(const Source& source, QSize size,
                              const std::function<void(QPainter&)>& paint) {
  static auto& names = *new std::unordered_map<qint64, std::string>;
  const auto [entry, is_new] = names.try_emplace(source.cacheKey());
  if (is_new) {
    entry->second = name_of(size, paint);
  }
  return entry->second;
}

} // namespace

bool paints_itself(QWidget* widget) {
  return has_own(widget, Handler::paint) || widget->inherits("QGraphicsView");
}

const QImage* backing_image_of(const QWidget* widget) {
  const QPaintDevice* device =
      widget->backingStore() != nullptr ? widget->backingStore()->paintDevice() : nullptr;
  return device != nullptr && device->devType() == QInternal::Image && device->depth() == 32
             ? static_cast<const QImage*>(device)
             : nullptr;
}

std::string gutter_of(const QWidget* editor) {
  for (auto* child : editor->findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
    if (!child->isWindow() && child->isVisible() && paints_itself(child)) {
      // The editor's width decides where lines wrap, and so where their numbers stand.
      return pixels_of(child, static_cast<unsigned>(editor->width()));
    }
  }
  return {};
}

std::string pixels_of(QWidget* widget, unsigned layout) {
  if (!widget->isVisible() || !paints_itself(widget) || backing_image_of(widget) == nullptr) {
    return {};
  }
  const QImage& window = *backing_image_of(widget);
  const QWidget* surface = surface_of(widget);
  const QPoint corner = surface->mapTo(widget->window(), QPoint());
  const QRect area = surface->visibleRegion().boundingRect().translated(corner) & window.rect();
  const QRegion children = surface->childrenRegion().translated(corner) & area;
  if (area.isEmpty() || children == QRegion(area)) {
    return {};
  }
  if (children.isEmpty()) {
    return name_of(window, area, layout);
  }
  // In a colour of the widget's own, so that a plain one stays plain wherever its children lie.
  const QRgb blank = window.pixel((QRegion(area) - children).begin()->topLeft());
  QImage copy = window.copy(area);
  ++layout;
  for (const QRect& child : children.translated(-area.topLeft())) {
    QPainter(&copy).fillRect(child, QColor(blank));
    for (const int edge : {child.left(), child.top(), child.right(), child.bottom()}) {
      layout = layout * 2003 + static_cast<unsigned>(edge);
    }
  }
  return name_of(copy, copy.rect(), layout);
}

std::string image_of(const QIcon& icon) {
  // A theme's icon looks different from machine to machine.
  if (icon.isNull() || !icon.name().isEmpty()) {
    return {};
  }
  return remembered(icon, {icon_size, icon_size},
                    [&](QPainter& painter) { painter.drawPixmap(0, 0, icon.pixmap(icon_size)); });
}

std::string image_of(const QPixmap& pixmap) {
  return pixmap.isNull() ? "" : remembered(pixmap, pixmap.size(), [&](QPainter& painter) {
    painter.drawPixmap(0, 0, pixmap);
  });
}

std::string image_of(const QLabel* label) {
  // The function of this name differs between Qt's versions.
  return label->text().isEmpty() ? image_of(label->property("pixmap").value<QPixmap>()) : "";
}

void read_icon(const QIcon& icon, Node& node) {
  node.set("icon", icon.name().toStdString());
  node.set("image", image_of(icon));
}

} // namespace guidart::agent::qt
