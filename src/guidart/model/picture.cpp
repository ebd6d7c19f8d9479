#include "guidart/model/picture.h"

#include "guidart/model/compression.h"

#include <stdexcept>

namespace guidart {

std::string pack(const Picture& picture) {
  return compress(std::to_string(picture.width) + "\n" + picture.pixels);
}

Picture unpack(std::string_view packed) {
  const std::string bytes = decompress(packed);
  Picture picture{.width = std::stoi(bytes), .pixels = bytes.substr(bytes.find('\n') + 1)};
  if (picture.width <= 0) {
    throw std::runtime_error("a picture has no width");
  }
  picture.height = static_cast<int>(picture.pixels.size() / 4) / picture.width;
  return picture;
}

} // namespace guidart
