#include "loop/album.h"

#include <cstdio>
#include <cstring>
#include <set>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace guidart::agent {
namespace {

constexpr std::size_t pixel_size = 4;

struct Album {
  std::set<std::string> named;
  std::map<std::string, Image> kept;
};

Album& album() {
  static auto& only = *new Album;
  return only;
}

std::string_view row_of(const PixelView& view, int row) {
  return {reinterpret_cast<const char*>(view.data) + static_cast<std::size_t>(row) * view.stride,
          static_cast<std::size_t>(view.width) * pixel_size};
}

bool is_plain(const PixelView& view) {
  const std::string_view first = row_of(view, 0);
  bool plain = first.substr(pixel_size) == first.substr(0, first.size() - pixel_size);
  for (int row = 1; plain && row < view.height; ++row) {
    plain = row_of(view, row) == first;
  }
  return plain;
}

} // namespace

std::string colour_name(std::uint32_t rgb) {
  std::array<char, 8> name{};
  std::snprintf(name.data(), name.size(), "#%06x", rgb & 0xffffffU);
  return name.data();
}

std::uint64_t hash_of(const PixelView& view, std::uint64_t seed) {
  for (int row = 0; row < view.height; ++row) {
    seed = XXH3_64bits_withSeed(row_of(view, row).data(), row_of(view, row).size(), seed);
  }
  return seed;
}

std::string name_picture(const PixelView& view, unsigned layout) {
  if (view.width <= 0 || view.height <= 0) {
    return {};
  }
  if (is_plain(view)) {
    std::uint32_t colour = 0;
    std::memcpy(&colour, view.data, pixel_size);
    return "plain-" + colour_name(colour).substr(1);
  }
  const unsigned long long hash = hash_of(view);
  std::array<char, 48> name{};
  std::snprintf(name.data(), name.size(),
                layout != 0 ? "%1$dx%2$d.%4$08x-%3$016llx" : "%1$dx%2$d-%3$016llx", view.width,
                view.height, hash, layout);
  if (album().named.insert(name.data()).second) {
    Image& image = album().kept[name.data()] = {view.width, view.height};
    image.pixels.reserve(row_of(view, 0).size() * static_cast<std::size_t>(view.height));
    for (int row = 0; row < view.height; ++row) {
      image.pixels += row_of(view, row);
    }
  }
  return name.data();
}

Image kept_picture(const std::string& name) { return std::move(album().kept[name]); }

void forget_pictures() { album().kept.clear(); }

} // namespace guidart::agent
