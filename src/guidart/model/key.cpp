#include "guidart/model/key.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace guidart {

Key mix(Key seed, std::string_view text) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

Key mix(Key seed, std::uint64_t number) {
  return XXH3_64bits_withSeed(&number, sizeof number, seed);
}

std::string to_hex(Key key, std::size_t digits) {
  return fmt::format("{:016x}", key).substr(0, digits);
}

} // namespace guidart
