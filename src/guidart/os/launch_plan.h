#pragma once

#include "guidart/os/process.h"

namespace guidart {

/// A back end that is started before the application, for every test.
struct Service {
  Arguments command;
  /// It is ready once this loopback port accepts connections. 0 means at once.
  int port = 0;
};

/// One layer of the file system that a test sees. Later mounts lie on top of earlier ones.
struct Mount {
  enum class Kind {
    /// An empty folder.
    scratch,
    /// `source`, with writes kept aside. Its sockets and pipes lead nowhere.
    overlay,
    /// The same, without writes.
    read_only,
    /// The single file `source`.
    file,
  };
  Kind kind = Kind::scratch;
  fs::path target;
  fs::path source;
};

/// Everything that the supervisor needs to start the application, again and again.
struct LaunchPlan {
  Arguments command;
  fs::path directory;
  /// The variables that the user asked for.
  Environment environment;
  std::vector<Service> services;
  /// Seeds the scratch home. May be empty.
  fs::path fixtures;
  /// The date at every start, in seconds from the epoch.
  std::int64_t date = 0;
  bool sandboxed = true;
  /// The folder with the supervisor and the agents.
  fs::path runtime;
  std::vector<Mount> mounts;
  /// There is no display, and the command, if there is one, is a server for `browser`.
  bool web = false;
  Arguments browser;
  /// Code coverage is measured.
  bool counts_code = false;
  /// Files that were written since this real time, in seconds from the epoch, seem to have `date`.
  /// With 0, those that the test writes do.
  std::int64_t new_files_since = 0;
};

/// The same on every machine.
constexpr const char* scratch_home = "/home/tester";
constexpr int tester_id = 1000;
/// Inside the sandbox, holds the clock, the sockets, `lib` for the runtime, and `sources`.
constexpr const char* sandbox_run_folder = "/run/guidart";

std::string to_line(const LaunchPlan& plan);
LaunchPlan plan_from_line(const std::string& line);

} // namespace guidart
