#pragma once

#include "guidart/os/files.h"

#include <array>
#include <map>
#include <optional>
#include <vector>

namespace guidart {

using Arguments = std::vector<std::string>;
using Environment = std::map<std::string, std::string>;

/// Starts a program in a session of its own, so that the terminal's Ctrl-C reaches only guidart.
/// `streams` become its standard input, output and error, and it inherits no other descriptor.
pid_t spawn(const Arguments& arguments, const Environment& environment,
            const std::array<int, 3>& streams);

/// The status, as waitpid gives it.
int wait_for(pid_t process);

/// Kills everything under `process`, but not `process` itself.
void kill_descendants(pid_t process);

struct Finished {
  /// -1 if it was killed, or never started.
  int exit_code = -1;
  std::string output;

  [[nodiscard]] bool succeeded() const { return exit_code == 0; }
};

/// Runs a helper program to its end, or kills it after a minute. Its errors are in `output` too.
Finished run_program(const Arguments& arguments, Environment environment = {},
                     std::string_view input = {});

Environment own_environment();

/// Looks for `name` as the shell would, with `folder` as the current directory.
std::optional<fs::path> find_program(const std::string& name, const fs::path& folder = ".");

/// Null-terminated arrays for exec. They point into their argument.
std::vector<char*> c_strings(const Arguments& strings);
Arguments assignments(const Environment& environment);

/// `text` as one word of a shell command.
std::string shell_quoted(const std::string& text);

} // namespace guidart
