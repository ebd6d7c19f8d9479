#pragma once

#include <string>

namespace guidart {

struct Picture {
  int width = 0;
  int height = 0;
  /// Blue, green, red and one unused byte for each pixel, row by row.
  std::string pixels;
};

/// One black pixel, for where nothing can be photographed.
inline Picture no_picture() { return {1, 1, std::string(4, '\0')}; }
inline bool shows_nothing(const Picture& picture) { return picture.width <= 1; }

/// Compressed, as files hold it. `unpack` throws on anything else.
std::string pack(const Picture& picture);
Picture unpack(std::string_view packed);

/// The properties whose value is the name of a picture: its size, a hyphen and its hash, or for one
/// of a single colour "plain-rrggbb".
inline bool is_picture(std::string_view property) {
  return property == "pixels" || property == "image";
}
inline bool is_plain_picture(std::string_view name) { return name.starts_with("plain-"); }

} // namespace guidart
