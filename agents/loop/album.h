#pragma once

#include "loop/toolkit.h"

namespace guidart::agent {

/// Pixels as an Image has them, in someone else's memory.
struct PixelView {
  const unsigned char* data = nullptr;
  int width = 0;
  int height = 0;
  std::size_t stride = 0;
};

std::uint64_t hash_of(const PixelView& view, std::uint64_t seed = 0);

/// The value that stands for a picture in a property: "plain-" and the colour if it has only one,
/// else its size and its hash. One that this process has not named before is kept for guidart to
/// ask for.
/// Two with another `layout` count as being of another size.
std::string name_picture(const PixelView& view, unsigned layout = 0);

/// Empty unless the picture was first named since `forget_pictures`.
Image kept_picture(const std::string& name);
void forget_pictures();

/// "#rrggbb".
std::string colour_name(std::uint32_t rgb);

} // namespace guidart::agent
