#pragma once

#include "guidart/os/files.h"

#include <optional>

namespace guidart {

constexpr std::size_t most_faults = 100'000;

/// The [study] table of guidart.toml, or the same from the command line. What is empty is not set.
struct StudySettings {
  /// A shell command, run in the working directory.
  std::string build;
  fs::path compile_commands;
  fs::path patches;
  std::optional<std::size_t> faults;
  /// Only code that 20 to 80% of the tests reach.
  bool band = false;
  /// Also compares screenshots, to learn which faults a user could have seen.
  bool screens = false;
};

} // namespace guidart
