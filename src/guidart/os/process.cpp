#include "guidart/os/process.h"

#include "guidart/model/text.h"
#include "guidart/os/channel.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

namespace guidart {
namespace {

constexpr int helper_deadline_ms = 60'000;

std::string search_path() {
  const char* path = std::getenv("PATH");
  return path != nullptr ? path : "/usr/local/bin:/usr/bin:/bin";
}

} // namespace

pid_t spawn(const Arguments& arguments, const Environment& environment,
            const std::array<int, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; const int stream : streams) {
    posix_spawn_file_actions_adddup2(&actions, stream, target++);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const Arguments variables = assignments(environment);
  pid_t process = 0;
  const int error = posix_spawnp(&process, arguments.at(0).c_str(), &actions, &attributes,
                                 c_strings(arguments).data(), c_strings(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
  }
  return process;
}

int wait_for(pid_t process) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
  return status;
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

Finished run_program(const Arguments& arguments, Environment environment, std::string_view input) {
  if (!find_program(arguments.at(0))) {
    return {-1, arguments[0] + " is not installed"};
  }
  environment.emplace("PATH", search_path());
  auto [ours, theirs] = Channel::pair();
  const Descriptor source(checked(memfd_create("input", MFD_CLOEXEC), "memfd_create"));
  checked(pwrite(source.get(), input.data(), input.size(), 0), "a helper's input");
  const pid_t process = spawn(arguments, environment, {source.get(), theirs.get(), theirs.get()});
  theirs = {};
  Finished finished;
  std::array<char, 4096> block{};
  pollfd readable{ours.get(), POLLIN, 0};
  for (ssize_t size = 1; size > 0;) {
    if (poll(&readable, 1, helper_deadline_ms) <= 0) {
      kill(process, SIGKILL);
      break;
    }
    size = read(ours.get(), block.data(), block.size());
    finished.output.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
  }
  const int status = wait_for(process);
  finished.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return finished;
}

Environment own_environment() {
  Environment environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string assignment = *entry;
    environment[assignment.substr(0, assignment.find('='))] =
        assignment.substr(assignment.find('=') + 1);
  }
  return environment;
}

std::optional<fs::path> find_program(const std::string& name, const fs::path& folder) {
  const bool is_path = name.find('/') != std::string::npos;
  for (const std::string& place : is_path ? Arguments{"."} : split(search_path(), ':')) {
    fs::path candidate = fs::absolute(folder / place / name).lexically_normal();
    std::error_code ignored;
    if (fs::is_regular_file(candidate, ignored) && access(candidate.c_str(), X_OK) == 0) {
      return candidate;
    }
  }
  return std::nullopt;
}

std::vector<char*> c_strings(const Arguments& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) {
    pointers.push_back(const_cast<char*>(text.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

Arguments assignments(const Environment& environment) {
  Arguments variables;
  for (const auto& [name, value] : environment) {
    variables.push_back(std::string(name).append("=").append(value));
  }
  return variables;
}

std::string shell_quoted(const std::string& text) {
  const bool plain = !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-./=:,+").find(static_cast<char>(letter)) != std::string::npos;
  });
  return plain ? text : "'" + replaced(text, "'", "'\\''") + "'";
}

} // namespace guidart
