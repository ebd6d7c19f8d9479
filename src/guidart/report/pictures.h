#pragma once

#include "guidart/model/picture.h"

namespace guidart {

/// Without the empty screen to the right of the windows and below them.
Picture cropped(const Picture& picture);

std::string to_png(const Picture& picture);

} // namespace guidart
