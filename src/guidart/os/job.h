#pragma once

#include "guidart/os/process.h"

#include <chrono>

namespace guidart {

/// A program of the user's that may run for hours, such as a build.
struct Job {
  Arguments command;
  fs::path directory;
  Environment environment;
  std::chrono::seconds deadline{};
  /// Gets all that it prints.
  fs::path log;
};

struct JobResult {
  /// "exited with status 2". Empty if it succeeded.
  std::string failure;
  /// The end of what it printed.
  std::string output;
};

/// Whatever it leaves running is ended too. Throws a ToolError at Ctrl-C.
JobResult run_job(const Job& job);

} // namespace guidart
