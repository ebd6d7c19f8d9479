#include "guidart/driver/cdp/scrubber.h"

#include "guidart/driver/cdp/address.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <set>

namespace guidart {
namespace {

/// As a URL, a form, JSON, a header and a page's collapsed spaces have it.
std::set<std::string> spellings_of(const std::string& secret) {
  std::vector<std::string> words = split(secret, ' ');
  std::erase(words, "");
  return {secret,
          join(words, " "),
          percent_encoded(secret, "-_.!~*'()"),
          percent_encoded(secret, "-_.!~*'();/?:@&=+$,#"),
          percent_encoded(secret, "-_.*", true),
          replaced(replaced(secret, "\\", "\\\\"), "\"", "\\\""),
          to_base64(secret)};
}

bool goes_on_with_word(std::string_view rest) {
  const auto is_word = [&](std::size_t at) {
    return at < rest.size() && std::isalnum(static_cast<unsigned char>(rest[at])) != 0;
  };
  return is_word(0) || (rest.find_first_of(".:-_") == 0 && is_word(1));
}

} // namespace

Scrubber::Scrubber(const std::string& start_url,
                   const std::multimap<std::string, std::string>& secrets) {
  for (const auto& [name, value] : secrets) {
    for (const std::string& spelling : spellings_of(value)) {
      rules_.push_back({spelling, "${" + name + "}"});
    }
  }
  const Address start(start_url);
  const std::string origin = start.origin();
  const std::string path = start.path();
  const bool is_file = path.find('.', path.rfind('/')) != std::string::npos;
  const std::string folder =
      origin + (is_file || path.ends_with('/') ? path.substr(0, path.rfind('/')) : path);
  rules_.insert(
      rules_.end(),
      {{folder + "/", "./"}, {folder, "./", true}, {origin + "/", "/"}, {origin, "./", true}});
  if (is_file) {
    rules_.push_back({origin + path, "./", true});
  }
  if (start.host != "localhost" || start.port != 80) {
    rules_.push_back({origin.substr(origin.find("//") + 2), "[this host]", true});
  }
  std::erase_if(rules_, [](const Rule& rule) { return rule.from.empty(); });
  std::ranges::stable_sort(rules_, std::greater{},
                           [](const Rule& rule) { return rule.from.size(); });
}

std::string Scrubber::operator()(std::string text) const {
  const auto occurs = [&](const Rule& rule) { return text.find(rule.from) != std::string::npos; };
  if (std::ranges::none_of(rules_, occurs)) {
    return text;
  }
  std::string scrubbed;
  for (std::string_view rest = text; !rest.empty();) {
    const auto rule = std::ranges::find_if(rules_, [&](const Rule& candidate) {
      return rest.starts_with(candidate.from) &&
             !(candidate.is_whole && goes_on_with_word(rest.substr(candidate.from.size())));
    });
    scrubbed += rule != rules_.end() ? rule->to : rest.substr(0, 1);
    rest.remove_prefix(rule != rules_.end() ? rule->from.size() : 1);
  }
  return scrubbed;
}

} // namespace guidart
