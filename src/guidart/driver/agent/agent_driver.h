#pragma once

#include "guidart/driver/driver.h"
#include "guidart/os/launch_plan.h"

#include <chrono>

namespace guidart {

struct Deadlines {
  std::chrono::milliseconds start{30'000};
  std::chrono::milliseconds step{10'000};
  /// Timers that are due this long after an event are part of its effect.
  std::chrono::milliseconds horizon{1000};
};

/// Drives a desktop application through the agent that is loaded into it. Each driver has a sandbox
/// of its own for each set-up, which it starts when it is first needed. `plans` are by the set-up's
/// name.
std::unique_ptr<Driver> make_agent_driver(std::map<std::string, LaunchPlan> plans,
                                          Deadlines deadlines);

} // namespace guidart
