#include "guidart/os/launch_plan.h"

#include <nlohmann/json.hpp>

namespace guidart {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Service, command, port)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mount, kind, target, source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchPlan, command, directory, environment, services, fixtures,
                                   date, sandboxed, runtime, mounts, web, browser, counts_code,
                                   new_files_since)

std::string to_line(const LaunchPlan& plan) { return nlohmann::json(plan).dump() + "\n"; }

LaunchPlan plan_from_line(const std::string& line) { return nlohmann::json::parse(line); }

} // namespace guidart
