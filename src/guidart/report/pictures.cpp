#include "guidart/report/pictures.h"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <spng.h>
#include <stdexcept>

namespace guidart {
namespace {

constexpr std::size_t pixel_size = 4;

std::string_view row_of(const Picture& picture, int row) {
  const std::size_t size = static_cast<std::size_t>(picture.width) * pixel_size;
  return std::string_view(picture.pixels).substr(static_cast<std::size_t>(row) * size, size);
}

} // namespace

Picture cropped(const Picture& picture) {
  Picture result{1, 1};
  for (int row = 0; row < picture.height; ++row) {
    if (const std::size_t last = row_of(picture, row).find_last_not_of('\0');
        last != std::string_view::npos) {
      result = {std::max(result.width, static_cast<int>(last / pixel_size) + 1), row + 1};
    }
  }
  for (int row = 0; row < result.height; ++row) {
    result.pixels +=
        row_of(picture, row).substr(0, static_cast<std::size_t>(result.width) * pixel_size);
  }
  return result;
}

Picture plain_picture(const std::string& name, const Picture& like) {
  const unsigned long colour = std::stoul(name.substr(name.find('-') + 1), nullptr, 16);
  Picture picture = like;
  for (std::size_t at = 0; at < picture.pixels.size(); ++at) {
    picture.pixels[at] = static_cast<char>(colour >> (8 * (at % pixel_size)));
  }
  return picture;
}

Picture difference_of(const Picture& expected, const Picture& actual) {
  constexpr std::string_view red("\0\0\xff", 3);
  Picture result = expected;
  for (std::size_t at = 0; at < result.pixels.size(); at += pixel_size) {
    if (at >= actual.pixels.size() ||
        actual.pixels.compare(at, red.size(), expected.pixels, at, red.size()) != 0) {
      result.pixels.replace(at, red.size(), red);
      continue;
    }
    for (std::size_t part = at; part < at + red.size(); ++part) {
      result.pixels[part] =
          static_cast<char>(192 + static_cast<unsigned char>(result.pixels[part]) / 4);
    }
  }
  return result;
}

std::string to_png(const Picture& picture) {
  std::string rgb;
  for (std::size_t at = 0; at < picture.pixels.size(); at += pixel_size) {
    rgb += {picture.pixels[at + 2], picture.pixels[at + 1], picture.pixels[at]};
  }
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                    spng_ctx_free);
  spng_ihdr header{static_cast<std::uint32_t>(picture.width),
                   static_cast<std::uint32_t>(picture.height), 8, SPNG_COLOR_TYPE_TRUECOLOR};
  spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(encoder.get(), &header);
  int error =
      spng_encode_image(encoder.get(), rgb.data(), rgb.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  std::size_t size = 0;
  const std::unique_ptr<void, decltype(&std::free)> png(
      error == 0 ? spng_get_png_buffer(encoder.get(), &size, &error) : nullptr, std::free);
  if (png == nullptr) {
    throw std::runtime_error(spng_strerror(error));
  }
  return {static_cast<const char*>(png.get()), size};
}

} // namespace guidart
