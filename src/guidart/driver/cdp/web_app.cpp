#include "guidart/driver/cdp/web_app.h"

#include "guidart/model/text.h"

#include <fmt/core.h>

namespace guidart {

std::vector<int> WebApp::own_ports() const {
  std::vector<int> ports{port};
  for (const Service& service : starts.at("").plan.services) {
    ports.push_back(service.port);
  }
  std::erase(ports, 0);
  return ports;
}

std::string WebApp::with_secrets(std::string text) const {
  for (const auto& [name, value] : secrets) {
    text = replaced(std::move(text), fmt::format("${{{}}}", name), value);
  }
  return text;
}

} // namespace guidart
