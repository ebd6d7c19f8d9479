#include "guidart/model/utf8.h"

#include <nlohmann/json.hpp>

namespace guidart {

std::string as_utf8(const std::string& bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace));
}

} // namespace guidart
