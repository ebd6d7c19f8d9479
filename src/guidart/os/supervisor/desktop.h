#pragma once

#include "guidart/model/picture.h"
#include "guidart/os/supervisor/server.h"
#include "preload/shared_clock.h"

namespace guidart::supervisor {

/// How one launch runs.
struct LaunchKind {
  /// Qt does without the display.
  bool offscreen = false;
  /// The application is going to be frozen, and the servers that it uses with it.
  bool to_branch = false;
  /// "agent", "atspi", or empty while it is not known whether an agent fits.
  std::string driver;

  [[nodiscard]] bool is_over_bus() const { return driver == "atspi"; }
};

/// What the tests of one worker share: a display, a session bus, a clock and a font cache.
class Desktop {
public:
  /// `folder` is for the sockets and other files, and has the runtime under `lib`.
  Desktop(const LaunchPlan& plan, fs::path folder);

  /// Puts the pointer, the focus and the date back to where every test starts.
  void reset(const LaunchKind& kind);
  /// Throws if the display or the bus has died.
  void check_alive() const;
  Picture picture();
  /// Whether a window other than a menu or a splash screen is on the display.
  [[nodiscard]] bool shows_window() const;
  [[nodiscard]] const LaunchKind& kind() const { return kind_; }

  /// Parts of the addresses of the servers that are frozen with the application.
  [[nodiscard]] std::vector<std::string> forked_addresses() const;
  /// These do for the servers and the clock what Launch's do for the application. False if a server
  /// refuses.
  bool freeze();
  bool branch(std::size_t depth);
  /// The files that say whether the servers are at work.
  [[nodiscard]] std::array<Descriptor, 2> open_statuses() const;

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] fs::path counter_folder() const { return folder_ / "counters"; }
  [[nodiscard]] fs::path home() const;
  /// The application's whole environment.
  [[nodiscard]] Environment environment() const;

private:
  using ClockImage = std::array<char, sizeof(agent::SharedClock)>;

  [[nodiscard]] std::string display_name() const { return ":" + display_.announcement(); }

  const LaunchPlan& plan_;
  fs::path folder_;
  agent::SharedClock* clock_;
  Server display_;
  Server bus_;
  LaunchKind kind_;
  std::vector<Server*> forked_;
  std::vector<ClockImage> frozen_clocks_;
};

} // namespace guidart::supervisor
