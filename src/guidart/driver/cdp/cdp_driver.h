#pragma once

#include "guidart/driver/cdp/web_app.h"
#include "guidart/driver/driver.h"

namespace guidart {

/// Makes drivers for a web application. Each has a sandbox and a browser of its own for each
/// set-up, which it starts when it is first needed. Throws a ToolError if the login's files are
/// unreadable.
DriverFactory cdp_drivers(WebApp app);

/// Runs the plan's command once, with no display. Returns the port on which it serves pages, or 0
/// and what it has printed.
int find_served_port(const LaunchPlan& plan, std::chrono::milliseconds patience,
                     std::string& output);

} // namespace guidart
