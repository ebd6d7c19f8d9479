#pragma once

#include "guidart/driver/cdp/devtools.h"
#include "guidart/driver/cdp/relay.h"
#include "guidart/model/reaction.h"
#include "guidart/os/sandbox.h"

namespace guidart {

constexpr int viewport_width = 1280;
constexpr int viewport_height = 800;

/// One sandbox with Chromium in it, and the application's servers if guidart starts them. Its
/// functions throw SandboxLost if that has died.
class Browser {
public:
  /// Throws a ToolError if Chromium does not start.
  Browser(const WebApp& app, const LaunchPlan& plan, const Policy& policy);

  /// Whether a page may have put something on the clipboard.
  bool has_clipboard = false;

  DevTools& devtools() { return *devtools_; }
  /// "Chromium 156".
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& download_folder() const { return download_folder_; }

  /// Has the servers as they are after a start. It is not `running` if they do not get there.
  Reaction reset_servers(std::chrono::milliseconds patience);
  /// What each finished download holds, by its id.
  std::map<std::string, std::string> take_downloads();

private:
  const WebApp& app_;
  bool has_state_;
  bool is_serving_ = false;
  Sandbox sandbox_;
  std::optional<DevTools> devtools_;
  /// It goes first: a browser that loses its connection lets the requests go that it has paused.
  std::optional<Relay> relay_;
  std::string name_;
  std::string download_folder_;
};

} // namespace guidart
