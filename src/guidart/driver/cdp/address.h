#pragma once

#include <string>

namespace guidart {

/// The parts of an http, https, ws or wss URL. A socket's has the scheme of its server's pages.
struct Address {
  explicit Address(std::string_view url);

  /// Empty if the URL is of another kind.
  std::string scheme;
  std::string login;
  /// In lower case.
  std::string host;
  int port = 0;
  /// From its first slash, with the query and the fragment.
  std::string rest;

  [[nodiscard]] bool is_loopback() const;
  /// As a browser writes it.
  [[nodiscard]] std::string origin() const;
  /// Without the query and the fragment.
  [[nodiscard]] std::string path() const;
};

/// The same for like pages: "/item/*" for "./item/12?tab=2#top". `url` is absolute or scrubbed.
std::string route_of(std::string_view url);

/// As it stands in a URL. In a form, a space is a plus sign.
std::string percent_encoded(std::string_view text, std::string_view kept, bool in_form = false);

std::string to_base64(std::string_view bytes);
std::string from_base64(std::string_view text);

} // namespace guidart
