#include "guidart/model/screenshot.h"

#include "guidart/model/compression.h"

#include <algorithm>
#include <fmt/core.h>
#include <span>
#include <sstream>

namespace guidart {
namespace {

void toggle(std::span<char> pixels, const Picture& first) {
  const std::span shared = pixels.first(std::min(pixels.size(), first.pixels.size()));
  std::ranges::transform(shared, first.pixels, shared.begin(),
                         [](char own, char other) { return static_cast<char>(own ^ other); });
}

} // namespace

std::string pack(const Screenshot& screenshot, const Picture& first) {
  const Picture& picture = screenshot.picture;
  std::string bytes = fmt::format("{} {}", picture.width, picture.height);
  for (const auto& [key, area] : screenshot.areas) {
    bytes += fmt::format(" {} {} {} {} {}", key, area.x, area.y, area.width, area.height);
  }
  bytes.append("\n").append(picture.pixels);
  toggle(std::span(bytes).last(picture.pixels.size()), first);
  return compress(bytes);
}

Screenshot unpack(std::string_view packed, const Picture& first) {
  const std::string bytes = decompress(packed);
  std::istringstream numbers(bytes.substr(0, bytes.find('\n')));
  Screenshot screenshot{{.pixels = bytes.substr(bytes.find('\n') + 1)}};
  Picture& picture = screenshot.picture;
  numbers >> picture.width >> picture.height;
  if (std::int64_t{4} * picture.width * picture.height != std::ssize(picture.pixels)) {
    throw std::runtime_error("a screenshot has the wrong size");
  }
  Key key = 0;
  for (Area area; numbers >> key >> area.x >> area.y >> area.width >> area.height;) {
    screenshot.areas[key] = area;
  }
  toggle(picture.pixels, first);
  return screenshot;
}

} // namespace guidart
