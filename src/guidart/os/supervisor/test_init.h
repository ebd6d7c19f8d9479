#pragma once

#include "guidart/os/launch_plan.h"

namespace guidart::supervisor {

struct InitStreams {
  /// Gets all that is printed.
  int output = -1;
  /// Gets the lines "started PID", "reaped PID STATUS" and "failed REASON".
  int reports = -1;
  /// If set, the command has it as its descriptors 3 and 4.
  int pipe = -1;
};

/// The first process of a test. It sets up the files, starts the services and the command, and
/// collects every process until none is left. `environment` is whole, and names the home folder.
[[noreturn]] void run_test_init(const LaunchPlan& plan, Environment environment,
                                const InitStreams& streams);

/// Ends such a process and all under it. It is let to collect the others first, so that their CPU
/// time is accounted for. `reports` is the other end of its own.
void end_test_init(pid_t init, int reports, bool has_started);

} // namespace guidart::supervisor
