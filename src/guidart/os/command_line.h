#pragma once

#include "guidart/os/process.h"

namespace guidart {

struct CommandLine {
  /// The first is the program's absolute path.
  Arguments arguments;
  /// From leading NAME=value words.
  Environment environment;
};

/// Splits `text` as a shell would, and finds its program from `directory`.
/// Throws a ToolError if it is not a simple command or there is no such program.
CommandLine parse_command_line(const std::string& text, const fs::path& directory);

} // namespace guidart
