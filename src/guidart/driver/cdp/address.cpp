#include "guidart/driver/cdp/address.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <openssl/evp.h>
#include <re2/re2.h>

namespace guidart {
namespace {

int default_port(const std::string& scheme) { return scheme == "https" ? 443 : 80; }

std::string without_ids(const std::string& path) {
  // A version such as v2 is a name. A long word with capitals in it is a token.
  static const RE2 id(R"(.*\d.*|[\w-]{2,}[A-Z][\w-]*[A-Z][\w-]*[A-Z][\w-]*|[a-f]{12,})");
  static const RE2 name(R"(v\d|[a-z]{2,}\d\.\w+|[a-z]+\d[a-z]{1,2})");
  std::vector<std::string> segments = split(path, '/');
  for (std::string& segment : segments) {
    segment = RE2::FullMatch(segment, id) && !RE2::FullMatch(segment, name) ? "*" : segment;
  }
  return join(segments, "/");
}

} // namespace

Address::Address(std::string_view url) {
  static const RE2 form(
      R"((?is)(https?|wss?)://(?:([^/?#]*)@)?(\[[^\]]+\]|[^/?#:\s]+)(?::(\d{1,5}))?([/?#].*)?)",
      RE2::Latin1);
  std::string digits;
  if (RE2::FullMatch(url, form, &scheme, &login, &host, &digits, &rest)) {
    std::ranges::transform(host, host.begin(),
                           [](unsigned char letter) { return std::tolower(letter); });
    scheme = scheme.size() % 2 == 1 ? "https" : "http";
    port = digits.empty() ? default_port(scheme) : std::stoi(digits);
    rest.insert(0, rest.starts_with('/') ? "" : "/");
  }
}

bool Address::is_loopback() const {
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

std::string Address::origin() const {
  return scheme + "://" + host + (port == default_port(scheme) ? "" : fmt::format(":{}", port));
}

std::string Address::path() const { return rest.substr(0, rest.find_first_of("?#")); }

std::string route_of(std::string_view url) {
  static const RE2 form(
      R"((?s)(\w+://[^/]*|\.)?([^?#]*?)(?:index\.html?)?(?:\?([^#]*))?(?:#!?(/[^?]*)?.*)?)",
      RE2::Latin1);
  static const RE2 choice(
      R"((?:page|p|view|action|do|route|r|tab|section|mode|controller|module|option)=\D{1,40})");
  std::string origin;
  std::string path;
  std::string query;
  std::string inner;
  RE2::FullMatch(url, form, &origin, &path, &query, &inner);
  std::vector<std::string> choices = split(query, '&');
  std::erase_if(choices, [](const std::string& part) { return !RE2::FullMatch(part, choice); });
  return (origin == "." ? "" : origin) + without_ids(path) + (choices.empty() ? "" : "?") +
         join(choices, "&") + (inner.size() > 1 ? "#" + without_ids(inner) : "");
}

std::string percent_encoded(std::string_view text, std::string_view kept, bool in_form) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    encoded += std::isalnum(byte) != 0 || kept.find(letter) != std::string::npos
                   ? std::string(1, letter)
               : letter == ' ' && in_form ? "+"
                                          : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3, '\0');
  EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                  reinterpret_cast<const unsigned char*>(text.data()),
                  static_cast<int>(text.size()));
  bytes.resize(bytes.size() - (text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0));
  return bytes;
}

} // namespace guidart
