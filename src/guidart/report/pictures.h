#pragma once

#include "guidart/model/picture.h"

namespace guidart {

/// Without the empty screen to the right of the windows and below them.
Picture cropped(const Picture& picture);

std::string to_png(const Picture& picture);

/// A picture of one colour, as the property value `name` has it, and as large as `like`.
Picture plain_picture(const std::string& name, const Picture& like);

/// `expected` faded, with the pixels in which `actual` differs in red.
Picture difference_of(const Picture& expected, const Picture& actual);

} // namespace guidart
