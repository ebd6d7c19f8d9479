#pragma once

#include "guidart/os/supervisor/desktop.h"

namespace guidart::supervisor {

/// Becomes the ancestor of all of a test's processes: sets up its files, starts its services and
/// its command, and collects them. Their output goes to `output`. Writes lines to `reports`:
/// "failed REASON", "started PID" for the command, and "reaped PID STATUS". Never returns.
[[noreturn]] void run_test_init(const LaunchPlan& plan, const Desktop& desktop, int output,
                                int reports);

} // namespace guidart::supervisor
