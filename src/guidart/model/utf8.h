#pragma once

#include <string>

namespace guidart {

/// With U+FFFD in place of each byte that is not UTF-8.
std::string as_utf8(const std::string& bytes);

} // namespace guidart
