#include "guidart/os/supervisor/children.h"

namespace guidart::supervisor {

pid_t start_child(const Arguments& command, const Environment& environment,
                  const std::function<void()>& prepare) {
  const pid_t child = checked(fork(), "fork");
  if (child != 0) {
    return child;
  }
  try {
    if (prepare) {
      prepare();
    }
    const Arguments variables = assignments(environment);
    checked(execvpe(command[0].c_str(), c_strings(command).data(), c_strings(variables).data()),
            "cannot start " + command[0]);
  } catch (const std::exception& error) {
    dprintf(STDERR_FILENO, "%s\n", error.what());
  }
  _exit(127);
}

} // namespace guidart::supervisor
