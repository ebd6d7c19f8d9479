#pragma once

#include "guidart/os/launch_plan.h"

namespace guidart {

/// Decides what the application may see, and adds that to `plan`: the working directory and what
/// its command needs, with writes thrown away, and `read_only`. Never `hidden` or the real home.
void plan_mounts(LaunchPlan& plan, const std::vector<fs::path>& read_only, const fs::path& hidden);

} // namespace guidart
