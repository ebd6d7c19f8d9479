#pragma once

#include "guidart/os/channel.h"
#include "guidart/os/launch_plan.h"

#include <chrono>

namespace guidart::supervisor {

/// What a sandbox for a web application runs: the browser, and the servers that it talks to. Each
/// has files of its own, so that the servers can be reset while the browser stays.
class WebSite {
public:
  WebSite(const LaunchPlan& plan, fs::path folder, int engine);
  ~WebSite();
  WebSite(const WebSite&) = delete;
  WebSite& operator=(const WebSite&) = delete;

  /// Returns the browser's DevTools pipe, and the listener that it takes for its SOCKS proxy.
  std::array<Descriptor, 2> start_browser(const Arguments& flags);

  struct Serving {
    /// Where the command serves pages. 0 if it does not.
    int port = 0;
    /// Why not. Empty if the deadline has passed.
    std::string failure;
  };
  /// Ends the servers, and starts them with fresh files. `port` is 0 if it is not known yet.
  Serving start_servers(int port, std::chrono::milliseconds patience);

  /// The end of what the browser and the servers have printed.
  [[nodiscard]] std::string browser_output() const;
  [[nodiscard]] std::string server_output() const;

  /// As the browser sees it.
  [[nodiscard]] fs::path download_folder() const { return home_of("browser") / "Downloads"; }
  /// Removes the files from that folder, and returns what each holds.
  std::map<std::string, std::string> take_downloads() const;

private:
  class Processes;

  [[nodiscard]] fs::path home_of(const char* part) const;
  [[nodiscard]] Environment environment_for(const char* part) const;

  const LaunchPlan& plan_;
  fs::path folder_;
  int engine_;
  std::unique_ptr<Processes> browser_;
  std::unique_ptr<Processes> servers_;
};

} // namespace guidart::supervisor
