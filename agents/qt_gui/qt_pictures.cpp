#include "qt_gui/qt_pictures.h"

#include "loop/album.h"

namespace guidart::agent::qt {
namespace {

// Neither black nor white, so that icons of both show on it.
constexpr QRgb icon_ground = 0xffc0c0c0;

} // namespace

std::string name_of(const QImage& image, const QRect& area, unsigned layout) {
  return name_picture({image.constScanLine(area.top()) + std::ptrdiff_t{4} * area.left(),
                       area.width(), area.height(), static_cast<std::size_t>(image.bytesPerLine())},
                      layout);
}

std::string name_of(QSize size, const std::function<void(QPainter&)>& paint) {
  QImage image(size, QImage::Format_RGB32);
  image.fill(icon_ground);
  {
    QPainter painter(&image);
    paint(painter);
  }
  return name_of(image, image.rect());
}

std::string sample_rendering(const QIcon& stock_icon) {
  return name_of({400, 120}, [&](QPainter& painter) {
    for (int line = 0; const char* family : {"Sans Serif", "Serif", "Monospace"}) {
      painter.setFont(QFont(family, 10));
      painter.drawText(40, 30 * ++line, QStringLiteral("Quick fjord, 0123: Größe"));
    }
    stock_icon.paint(&painter, 0, 0, 32, 32);
  });
}

} // namespace guidart::agent::qt
