#pragma once

#include "guidart/os/launch_plan.h"

#include <set>

namespace guidart {

/// The folders that every sandbox shows, read-only.
const std::vector<fs::path>& system_folders();
bool is_system(const fs::path& path);

/// The home folders of whoever runs guidart.
std::set<fs::path> real_homes();

/// The folder that a program or a library was installed with: its own, or the one above a `bin` or
/// a `lib`. The file itself if that would be a shared place such as the home folder.
fs::path installation_of(const fs::path& file);

struct NeededFiles {
  /// What the command and its services name, and what their programs load or start.
  std::set<fs::path> paths;
  /// The search path that finds the same programs as the caller's, and where Python's user
  /// packages are.
  Environment environment;
};
NeededFiles find_needed_files(const LaunchPlan& plan);

} // namespace guidart
