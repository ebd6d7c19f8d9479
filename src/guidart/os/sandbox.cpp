#include "guidart/os/sandbox.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/os/interrupt.h"
#include "guidart/os/needed_files.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

namespace guidart {
namespace {

using namespace std::chrono_literals;

constexpr auto setup_patience = 120s;
constexpr auto interrupt_check = 100ms;
constexpr int closing_patience_ms = 3000;

void append(Arguments& arguments, std::initializer_list<std::string> more) {
  arguments.insert(arguments.end(), more);
}

/// The supervisor is root of a user namespace, so that it can give each test fresh mounts. It runs
/// everything else in a further namespace, without that power.
Arguments bubblewrap_command(const LaunchPlan& plan) {
  const fs::path run = sandbox_run_folder;
  Arguments command{"bwrap",         "--unshare-user", "--unshare-pid", "--unshare-net",
                    "--unshare-ipc", "--unshare-uts",  "--as-pid-1"};
  append(command, {"--hostname", "localhost", "--uid", "0", "--gid", "0", "--cap-add", "ALL"});
  for (const fs::path& folder : system_folders()) {
    if (fs::is_symlink(folder)) {
      append(command, {"--symlink", fs::read_symlink(folder), folder});
    } else {
      append(command, {"--ro-bind-try", folder, folder});
    }
  }
  append(command, {"--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--tmpfs", "/tmp"});
  append(command, {"--tmpfs", run, "--ro-bind", plan.runtime, run / "lib", "--chdir", "/"});
  for (std::size_t i = 0; i < plan.mounts.size(); ++i) {
    if (!plan.mounts[i].source.empty()) {
      append(command, {"--ro-bind", plan.mounts[i].source, run / "sources" / std::to_string(i)});
    }
  }
  command.push_back(run / "lib/supervisor");
  return command;
}

void require(const std::string& program, const std::string& package) {
  if (!find_program(program)) {
    throw ToolError(ExitStatus::cannot_test, program + " is not installed",
                    "Install it: on Debian or Ubuntu, `sudo apt-get install " + package + "`.");
  }
}

ToolError setup_error(const std::string& log) {
  const bool forbidden = log.find("namespace") != std::string::npos ||
                         log.find("ermission denied") != std::string::npos ||
                         log.find("not permitted") != std::string::npos;
  return {ExitStatus::cannot_test, "the sandbox cannot start: " + log,
          forbidden ? "It needs unprivileged user namespaces. On Ubuntu 24.04, run `sudo sysctl "
                      "kernel.apparmor_restrict_unprivileged_userns=0`. Start a Docker container "
                      "with --privileged. Only where nothing can be harmed, set `sandbox = false` "
                      "in guidart.toml."
                    : "Run `guidart doctor` to check this machine."};
}

} // namespace

Sandbox::Sandbox(const LaunchPlan& plan)
    : log_(checked(memfd_create("log", MFD_CLOEXEC), "memfd")) {
  if (plan.sandboxed) {
    require("bwrap", "bubblewrap");
  }
  if (!plan.web) {
    require("Xvfb", "xvfb");
    require("dbus-daemon", "dbus-daemon");
  }
  auto [ours, theirs] = Channel::pair();
  process_ =
      spawn(plan.sandboxed ? bubblewrap_command(plan) : Arguments{plan.runtime / "supervisor"},
            {{"PATH", "/usr/local/bin:/usr/bin:/bin"}}, {theirs.get(), log_.get(), log_.get()});
  theirs = {};
  channel_ = Channel(std::move(ours));
  try {
    send(to_line(plan));
    receive_line(setup_patience);
  } catch (const SandboxLost&) {
    close();
    throw setup_error(log());
  } catch (...) {
    close();
    throw;
  }
}

Sandbox::~Sandbox() { close(); }

void Sandbox::close() {
  // The supervisor ends at this, unless it is stuck on a display that no longer answers.
  shutdown(channel_.descriptor(), SHUT_WR);
  pollfd closed{channel_.descriptor(), POLLRDHUP, 0};
  if (poll(&closed, 1, closing_patience_ms) <= 0) {
    kill_descendants(process_);
  }
  channel_ = {};
  wait_for(process_);
}

void Sandbox::send(std::string_view line) {
  if (!channel_.send(line)) {
    throw SandboxLost(log());
  }
}

std::string Sandbox::receive_line(std::chrono::milliseconds patience) {
  while (true) {
    if (std::optional<std::string> line = channel_.take_line()) {
      return std::move(*line);
    }
    await_more(patience);
  }
}

std::string Sandbox::receive_bytes(std::size_t count) {
  while (true) {
    if (std::optional<std::string> bytes = channel_.take_bytes(count)) {
      return std::move(*bytes);
    }
    await_more(setup_patience);
  }
}

std::vector<Descriptor> Sandbox::receive_descriptors(std::size_t count) {
  std::vector<Descriptor> descriptors = channel_.receive_descriptors(count);
  if (descriptors.empty()) {
    throw SandboxLost(log());
  }
  return descriptors;
}

void Sandbox::await_more(std::chrono::milliseconds patience) {
  pollfd readable{channel_.descriptor(), POLLIN, 0};
  for (; patience > 0ms; patience -= interrupt_check) {
    stop_if_interrupted();
    if (poll(&readable, 1, interrupt_check.count()) > 0) {
      if (!channel_.fill()) {
        throw SandboxLost(log());
      }
      return;
    }
  }
  throw SandboxLost("the supervisor does not answer");
}

std::string Sandbox::log() const {
  std::vector<std::string> lines =
      split(read_file("/proc/self/fd/" + std::to_string(log_.get())), '\n');
  std::erase(lines, "");
  return lines.empty() ? "it ended without a word" : lines.back();
}

} // namespace guidart
