#pragma once

#include <QIcon>
#include <QPainter>
#include <functional>
#include <string>

/// Each result is a picture's name.
namespace guidart::agent::qt {

/// `image` has 32 bits a pixel.
std::string name_of(const QImage& image, const QRect& area, unsigned layout = 0);
std::string name_of(QSize size, const std::function<void(QPainter&)>& paint);

/// Stands for how this machine draws text and the stock icons.
std::string sample_rendering(const QIcon& stock_icon);

} // namespace guidart::agent::qt
