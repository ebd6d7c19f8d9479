#pragma once

#include "loop/toolkit.h"

class QIcon;
class QImage;
class QLabel;
class QPixmap;
class QWidget;

/// What is known only by its look. Each result is a picture's name, or empty if there is none.
namespace guidart::agent::qt {

/// Whether the application, and not Qt, decides what `widget` paints.
bool paints_itself(QWidget* widget);

/// The part of such a widget that shows, without its children. It is read from what the window has
/// painted already, so none of the application's code runs. `layout` is as for `name_picture`.
std::string pixels_of(QWidget* widget, unsigned layout = 0);
/// Of the application's own widget within a text area, such as its line numbers.
std::string gutter_of(const QWidget* editor);

/// What Qt has painted of the widget's window. Null if it keeps that in another form.
const QImage* backing_image_of(const QWidget* widget);

std::string image_of(const QIcon& icon);
std::string image_of(const QPixmap& pixmap);
std::string image_of(const QLabel* label);

/// An icon from a theme goes by its name, and any other by its picture.
void read_icon(const QIcon& icon, Node& node);

} // namespace guidart::agent::qt
