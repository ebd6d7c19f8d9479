#include "loop/branching.h"

#include "loop/inheritance.h"

#include <csignal>
#include <cstring>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

using ClockImage = std::array<char, sizeof(SharedClock)>;

/// Returns only in a branch.
void serve_branches(const Host& host, Wire& wire, const Inheritance& inheritance) {
  ClockImage clock{};
  std::memcpy(clock.data(), host.clock, clock.size());
  // What a branch leaves running then stays among this process's descendants.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  wire.send_outcome("", false);
  while (const std::optional<Request> request = wire.receive()) {
    std::string refusal;
    if (request->operation == "collect") {
      while (waitpid(-1, nullptr, __WALL) > 0) {
      }
    } else if (refusal = inheritance.restore(); refusal.empty()) {
      std::memcpy(static_cast<void*>(host.clock), clock.data(), clock.size());
      const pid_t branch = host.fork_with_threads();
      if (branch == 0) {
        return;
      }
      refusal = branch < 0 ? "the application cannot be forked" : "";
    }
    wire.send_outcome(refusal, false);
  }
  _exit(0);
}

} // namespace

void freeze(const Host& host, Wire& wire, Activity& activity) {
  if (const char* obstacle = activity.obstacle_to_freezing()) {
    wire.send_outcome(obstacle, false);
    return;
  }
  const Inheritance inheritance(wire.descriptor());
  if (!inheritance.obstacle().empty()) {
    wire.send_outcome(inheritance.obstacle(), false);
    return;
  }
  // The application's handler for the end of a child must not hear of the branches.
  sigset_t all;
  sigset_t blocked;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &blocked);
  if (!host.freeze_threads(activity.own_threads())) {
    _exit(1);
  }
  serve_branches(host, wire, inheritance);
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  activity.watch_branch();
  if (!wire.connect()) {
    _exit(1);
  }
}

} // namespace guidart::agent
