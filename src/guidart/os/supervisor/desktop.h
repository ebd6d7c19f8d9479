#pragma once

#include "guidart/model/picture.h"
#include "guidart/os/launch_plan.h"
#include "preload/shared_clock.h"

struct xcb_connection_t;

namespace guidart::supervisor {

/// What the tests of one worker share: a display, a session bus and a clock.
class Desktop {
public:
  /// `folder` is for the sockets and other files, and has the runtime under `lib`.
  Desktop(const LaunchPlan& plan, fs::path folder);
  ~Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;

  /// Puts the pointer, the focus and the date back to where every test starts.
  void reset();
  /// Throws if the display or the bus has died.
  void check_alive() const;
  void check_bus() const;
  Picture picture();

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  [[nodiscard]] fs::path home() const;
  /// The application's whole environment. With `offscreen`, Qt does without the display.
  [[nodiscard]] Environment environment(bool offscreen) const;

private:
  /// Returns the line that the server prints once it is ready.
  std::string start_server(const Arguments& command, const Environment& environment,
                           pid_t& process);
  [[nodiscard]] fs::path status_of(pid_t process) const;

  const LaunchPlan& plan_;
  fs::path folder_;
  agent::SharedClock* clock_ = nullptr;
  pid_t display_process_ = 0;
  pid_t bus_process_ = 0;
  std::string display_;
  std::string bus_;
  xcb_connection_t* connection_ = nullptr;
};

} // namespace guidart::supervisor
