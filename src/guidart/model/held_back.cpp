#include "guidart/model/held_back.h"

#include "guidart/model/text.h"

#include <fmt/format.h>

namespace guidart {
namespace {

constexpr std::size_t most_in_a_note = 6;

std::string toml_list(const std::set<std::string>& texts) {
  std::vector<std::string> quoted;
  quoted.reserve(texts.size());
  for (const std::string& text : texts) {
    quoted.push_back('"' + replaced(replaced(text, "\\", "\\\\"), "\"", "\\\"") + '"');
  }
  return "[" + join(quoted, ", ") + "]";
}

std::string some_of(const std::set<std::string>& texts) {
  std::vector<std::string> first(texts.begin(), texts.end());
  first.resize(std::min(first.size(), most_in_a_note));
  return join(first, ", ") + (texts.size() > first.size()
                                  ? fmt::format(" and {} more", texts.size() - first.size())
                                  : "");
}

} // namespace

void HeldBack::add(const Widget& node) {
  if (node.is_held_back()) {
    (node.role == "origin" ? origins : writes).insert(node.name());
  }
}

std::string HeldBack::settings() const {
  return "[web]" + (writes.empty() ? "" : "\nallow_writes = " + toml_list(writes)) +
         (origins.empty() ? "" : "\nallow_origins = " + toml_list(origins));
}

std::vector<std::string> HeldBack::notes() const {
  std::vector<std::string> lines;
  if (!writes.empty()) {
    lines.push_back("writes were held back; if the server's data may change, list them in "
                    "`allow_writes` under [web] in guidart.toml, or set that to true: " +
                    some_of(writes));
  }
  if (!origins.empty()) {
    lines.push_back("other origins were blocked; to let the page reach one, list it in "
                    "`allow_origins` under [web] in guidart.toml: " +
                    some_of(origins));
  }
  return lines;
}

} // namespace guidart
