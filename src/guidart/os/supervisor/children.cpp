#include "guidart/os/supervisor/children.h"

#include <csignal>
#include <cstring>
#include <fstream>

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

void kill_descendants(pid_t process) {
  std::error_code gone;
  for (const auto& task :
       fs::directory_iterator("/proc/" + std::to_string(process) + "/task", gone)) {
    std::ifstream children(task.path() / "children");
    for (pid_t child = 0; children >> child;) {
      // Stopped first, so that it starts nothing new while its own children are killed.
      kill(child, SIGSTOP);
      kill_descendants(child);
      kill(child, SIGKILL);
    }
  }
}

} // namespace guidart::supervisor
