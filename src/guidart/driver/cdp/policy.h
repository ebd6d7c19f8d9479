#pragma once

#include "guidart/driver/cdp/address.h"
#include "guidart/driver/cdp/web_app.h"

namespace guidart {

/// Which requests a page may make.
class Policy {
public:
  explicit Policy(const WebApp& app);

  enum class Ruling {
    allowed,
    /// It would change something on a server that guidart has not started.
    write,
    other_origin,
    /// The user has said that the page does without it.
    unwanted,
  };
  /// `name` is the method and the route, as reports show them. `is_data` is false for what a page
  /// only embeds.
  [[nodiscard]] Ruling rule_on(const std::string& method, const std::string& url,
                               const std::string& name, bool is_data) const;

  [[nodiscard]] bool is_in_sandbox(const Address& address) const;
  [[nodiscard]] bool is_application(const Address& address) const;
  /// Whether a connection may leave the sandbox. It does not say what scheme it is for.
  [[nodiscard]] bool lets_out(const std::string& host, int port) const;
  /// Whether a command with this name would end a session that later tests need.
  [[nodiscard]] bool forbids_command(const std::string& name) const;

private:
  [[nodiscard]] bool allows_origin(const Address& address) const;
  [[nodiscard]] bool allows_write(const std::string& name) const;

  WebSettings settings_;
  std::vector<int> own_ports_;
  Address application_;
};

} // namespace guidart
