#pragma once

#include "guidart/driver/deadlines.h"
#include "guidart/os/launch_plan.h"

namespace guidart {

/// The [web] table of guidart.toml. Its texts may name secrets as ${NAME}.
struct WebSettings {
  /// Where the command serves the application.
  std::string url;
  std::string browser;
  std::vector<std::string> allow_origins;
  std::vector<std::string> allow_writes;
  std::vector<std::string> block;
  std::map<std::string, std::string> cookies;
  std::map<std::string, std::string> headers;
  std::string basic_auth;
  fs::path storage_state;
  bool check_certificates = true;
};

/// One build of a web application.
struct WebApp {
  struct Start {
    LaunchPlan plan;
    std::string url;
  };
  /// By the set-up's name.
  std::map<std::string, Start> starts;
  /// Where the plan's command serves it. 0 if it is on a server that guidart does not start.
  int port = 0;
  /// What the command serves and the page to start at, if that is guidart's own file server.
  fs::path folder;
  fs::path page;
  WebSettings settings;
  /// The value of each ${NAME}.
  std::map<std::string, std::string> secrets;
  Deadlines deadlines;

  [[nodiscard]] const std::string& url() const { return starts.at("").url; }
  /// The loopback ports that lead into the sandbox.
  [[nodiscard]] std::vector<int> own_ports() const;
  [[nodiscard]] std::string with_secrets(std::string text) const;
};

} // namespace guidart
