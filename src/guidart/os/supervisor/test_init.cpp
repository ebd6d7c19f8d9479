#include "guidart/os/supervisor/test_init.h"

#include "guidart/os/supervisor/children.h"
#include "guidart/os/supervisor/confinement.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>

namespace guidart::supervisor {
namespace {

constexpr int reports_descriptor = 3;

bool accepts_connections(int port) {
  const Descriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
  return connect(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

/// The supervisor's deadline for the start ends the wait for a service that never listens.
void start_service(const Service& service, const Environment& environment) {
  const pid_t process = start_child(service.command, environment);
  while (service.port != 0 && !accepts_connections(service.port)) {
    int status = 0;
    if (waitpid(process, &status, WNOHANG) == process && status != 0) {
      throw std::runtime_error("the service " + service.command[0] +
                               " ended before it listened on port " + std::to_string(service.port));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void prepare_files(const LaunchPlan& plan, const Desktop& desktop, const Environment& environment) {
  umask(S_IWGRP | S_IWOTH);
  if (plan.sandboxed) {
    mount_for_test(plan);
    become_tester();
  } else {
    fs::remove_all(desktop.home());
    fs::create_directory(desktop.home());
    if (!plan.fixtures.empty()) {
      fs::copy(plan.fixtures, desktop.home(), fs::copy_options::recursive);
    }
  }
  mkdir(environment.at("XDG_RUNTIME_DIR").c_str(), S_IRWXU);
  fs::current_path(plan.directory);
}

} // namespace

void run_test_init(const LaunchPlan& plan, const Desktop& desktop, int output, int reports) {
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  dup2(reports, reports_descriptor);
  fcntl(reports_descriptor, F_SETFD, FD_CLOEXEC);
  closefrom(reports_descriptor + 1);
  try {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // Containers ordered by address then come out the same in every launch.
    personality(ADDR_NO_RANDOMIZE);
    // A limit of one byte also keeps the kernel from piping the core to the machine's crash
    // reporter.
    const rlimit no_core{1, 1};
    setrlimit(RLIMIT_CORE, &no_core);
    Environment environment = desktop.environment();
    environment["GUIDART_ROOT_PROCESS"] = std::to_string(getpid());
    prepare_files(plan, desktop, environment);
    for (const Service& service : plan.services) {
      start_service(service, environment);
    }
    Arguments command = plan.command;
    for (std::string& word : command) {
      word = word.starts_with("~/") ? desktop.home().string() + word.substr(1) : word;
    }
    dprintf(reports_descriptor, "started %d\n", start_child(command, environment));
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

} // namespace guidart::supervisor
