#include "guidart/os/supervisor/test_init.h"

#include "guidart/os/channel.h"
#include "guidart/os/network.h"
#include "guidart/os/supervisor/children.h"
#include "guidart/os/supervisor/confinement.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>

namespace guidart::supervisor {
namespace {

constexpr int reports_descriptor = 3;
constexpr int pipe_descriptor = 4;

/// The supervisor's deadline for the start ends the wait for a service that never listens.
void start_service(const Service& service, const Environment& environment) {
  const pid_t process = start_child(service.command, environment);
  while (service.port != 0 && !connect_to("localhost", service.port)) {
    int status = 0;
    if (waitpid(process, &status, WNOHANG) == process && status != 0) {
      throw std::runtime_error("the service " + service.command[0] +
                               " ended before it listened on port " + std::to_string(service.port));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

/// Applications look for the registry only as they start, so this returns once it is there. The
/// agent goes on once the result is closed.
Descriptor start_bus_agent(Environment environment) {
  environment.erase("LD_PRELOAD");
  auto [ours, theirs] = Channel::pair();
  start_child({environment.at("GUIDART_AGENTS") + "/agent-atspi"}, environment,
              [output = theirs.get()] { dup2(output, STDOUT_FILENO); });
  theirs = {};
  if (char ready = 0; read(ours.get(), &ready, 1) != 1) {
    throw std::runtime_error("the agent for the accessibility bus does not start");
  }
  return std::move(ours);
}

void prepare_files(const LaunchPlan& plan, const Environment& environment) {
  const fs::path home = environment.at("HOME");
  umask(S_IWGRP | S_IWOTH);
  if (plan.sandboxed) {
    mount_for_test(plan);
    become_tester();
  } else {
    fs::remove_all(home);
    fs::create_directory(home);
    if (!plan.fixtures.empty()) {
      fs::copy(plan.fixtures, home, fs::copy_options::recursive);
    }
  }
  mkdir(environment.at("XDG_RUNTIME_DIR").c_str(), S_IRWXU);
  fs::current_path(plan.directory);
}

} // namespace

void run_test_init(const LaunchPlan& plan, Environment environment, const InitStreams& streams) {
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(streams.output, STDOUT_FILENO);
  dup2(streams.output, STDERR_FILENO);
  const int pipe = fcntl(streams.pipe, F_DUPFD, pipe_descriptor + 1);
  dup2(streams.reports, reports_descriptor);
  fcntl(reports_descriptor, F_SETFD, FD_CLOEXEC);
  closefrom(dup2(pipe, pipe_descriptor) < 0 ? pipe_descriptor : pipe_descriptor + 1);
  try {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Containers ordered by address then come out the same in every launch.
    personality(ADDR_NO_RANDOMIZE);
    // A limit of one byte also keeps the kernel from piping the core to the machine's crash
    // reporter.
    const rlimit no_core{1, 1};
    setrlimit(RLIMIT_CORE, &no_core);
    environment["GUIDART_ROOT_PROCESS"] = std::to_string(getpid());
    prepare_files(plan, environment);
    for (const Service& service : plan.services) {
      start_service(service, environment);
    }
    const Descriptor bus_agent =
        environment.contains("GUIDART_OVER_BUS") ? start_bus_agent(environment) : Descriptor();
    Arguments command = plan.command;
    for (std::string& word : command) {
      word = word.starts_with("~/") ? environment.at("HOME") + word.substr(1) : word;
    }
    const auto pass_pipe = [pipe] {
      if (pipe >= 0) {
        dup2(pipe_descriptor, reports_descriptor);
      }
    };
    dprintf(reports_descriptor, "started %d\n",
            command.empty() ? 0 : start_child(command, environment, pass_pipe));
    if (pipe >= 0) {
      close(pipe_descriptor);
    }
  } catch (const std::exception& error) {
    dprintf(reports_descriptor, "failed %s\n", error.what());
    pause();
  }
  int status = 0;
  for (pid_t child = 0; (child = TEMP_FAILURE_RETRY(wait(&status))) > 0;) {
    dprintf(reports_descriptor, "reaped %d %d\n", child, status);
  }
  _exit(0);
}

void end_test_init(pid_t init, int reports, bool has_started) {
  if (has_started) {
    kill_descendants(init);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    pollfd ended{reports, POLLRDHUP, 0};
    while (poll(&ended, 1, 20) == 0 && std::chrono::steady_clock::now() < deadline) {
      kill_descendants(init);
    }
  }
  kill_descendants(init);
  kill(init, SIGKILL);
  wait_for(init);
}

} // namespace guidart::supervisor
