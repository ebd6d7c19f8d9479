#include "guidart/driver/cdp/policy.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <fnmatch.h>
#include <re2/re2.h>

namespace guidart {
namespace {

bool mentions_any(const std::string& text, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& pattern) { return mentions(text, pattern); });
}

/// Older applications do these things with a plain link.
bool is_write_by_link(const Address& address) {
  static const RE2 verb(
      R"((?i)[/?&=_-](?:(?:log|sign)[_-]?(?:out|off)|delete|destroy|remove)(?:\.(?:php|aspx?|jsp|do|cgi))?(?:$|[/?&=]))",
      RE2::Latin1);
  return RE2::PartialMatch(address.rest.substr(0, address.rest.find('#')), verb);
}

} // namespace

Policy::Policy(const WebApp& app)
    : settings_(app.settings), own_ports_(app.own_ports()), application_(app.url()) {}

Policy::Ruling Policy::rule_on(const std::string& method, const std::string& url,
                               const std::string& name, bool is_data) const {
  const Address address(url);
  const std::string request = method + " " + url;
  if (address.scheme.empty()) {
    return Ruling::allowed;
  }
  if (mentions_any(request, settings_.block) || mentions_any(name, settings_.block)) {
    return Ruling::unwanted;
  }
  if (is_in_sandbox(address)) {
    return Ruling::allowed;
  }
  if (!is_application(address) && !allows_origin(address)) {
    return Ruling::other_origin;
  }
  const bool reads = method == "OPTIONS" || ((method == "GET" || method == "HEAD") &&
                                             !(is_data && is_write_by_link(address)));
  // A query can hold any text, such as the name of a write that is allowed.
  return reads || allows_write(method + " " + address.origin() + address.path()) ||
                 allows_write(name)
             ? Ruling::allowed
             : Ruling::write;
}

bool Policy::is_in_sandbox(const Address& address) const {
  return address.is_loopback() && std::ranges::count(own_ports_, address.port) > 0;
}

bool Policy::is_application(const Address& address) const {
  return address.origin() == application_.origin();
}

bool Policy::lets_out(const std::string& host, int port) const {
  return std::ranges::any_of(std::array{"http", "https"}, [&](const char* scheme) {
    const Address address(fmt::format(
        "{}://{}:{}", scheme, host.find(':') != std::string::npos ? "[" + host + "]" : host, port));
    return !is_in_sandbox(address) && (is_application(address) || allows_origin(address));
  });
}

bool Policy::forbids_command(const std::string& name) const {
  static const RE2 leaving(R"((?i)\b(?:log|sign)[ -]?(?:out|off)\b|abmelden|déconne|cerrar sesi)");
  return !is_in_sandbox(application_) && RE2::PartialMatch(name, leaving);
}

bool Policy::allows_origin(const Address& address) const {
  return std::ranges::any_of(settings_.allow_origins, [&](const std::string& pattern) {
    const std::string allowed =
        replaced(replaced(Address(pattern).origin(), "[", "\\["), "]", "\\]");
    return fnmatch(allowed.c_str(), address.origin().c_str(), 0) == 0;
  });
}

bool Policy::allows_write(const std::string& name) const {
  return mentions_any(name, settings_.allow_writes);
}

} // namespace guidart
