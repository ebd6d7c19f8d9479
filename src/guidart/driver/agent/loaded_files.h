#pragma once

#include "guidart/os/launch_plan.h"

namespace guidart {

/// The file that is the application: `running`, or the script that this interpreter was given.
fs::path own_program(const LaunchPlan& plan, const fs::path& running);

/// Hashes the files that make up a build: those that its command names, its program, and the
/// libraries that it has loaded from outside the system. `loaded` starts with the program.
///
/// Throws a ToolError if the build loads a library from elsewhere although it has a different copy
/// of its own. That is what a copied build does through its RUNPATH, and it would hide every
/// change.
std::map<std::string, std::string> hash_own_files(const LaunchPlan& plan,
                                                  const std::vector<std::string>& loaded);

} // namespace guidart
