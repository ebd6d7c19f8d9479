#pragma once

#include <nlohmann/json.hpp>

namespace guidart {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string to_text(const Json& value, int indent = 2) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace guidart
