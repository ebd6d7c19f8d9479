#pragma once

#include <string>

namespace guidart {

std::string compress(std::string_view bytes);
/// Throws if the bytes are not exactly what `compress` made.
std::string decompress(std::string_view bytes);

} // namespace guidart
