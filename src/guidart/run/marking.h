#pragma once

#include "guidart/model/screenshot.h"

#include <vector>

namespace guidart {

/// With a frame around each of `areas`, and without the empty screen around the windows.
Picture marked_and_trimmed(Picture picture, const std::vector<Area>& areas);

} // namespace guidart
