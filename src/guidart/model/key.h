#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace guidart {

/// A hash that names something across launches, builds and machines. 0 means none.
using Key = std::uint64_t;

Key mix(Key seed, std::string_view text);
Key mix(Key seed, std::uint64_t number);

/// Hashes texts and numbers. Baselines store the results, so the function must never change.
template <typename... Parts> Key key_of(const Parts&... parts) {
  Key key = 0;
  ((key = mix(key, parts)), ...);
  return key;
}

/// The first `digits` hexadecimal digits.
std::string to_hex(Key key, std::size_t digits = 16);

} // namespace guidart
