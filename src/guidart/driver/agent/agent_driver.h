#pragma once

#include "guidart/driver/agent/driver_choice.h"
#include "guidart/driver/deadlines.h"
#include "guidart/driver/driver.h"
#include "guidart/os/launch_plan.h"

namespace guidart {

/// Drives a desktop application through the agent that is loaded into it, or the one for the
/// accessibility bus. Each driver has a sandbox of its own for each set-up, which it starts when it
/// is first needed. `plans` are by the set-up's name.
std::unique_ptr<Driver>
make_agent_driver(std::map<std::string, LaunchPlan> plans, Deadlines deadlines,
                  std::shared_ptr<DriverChoice> choice = std::make_shared<DriverChoice>());

} // namespace guidart
