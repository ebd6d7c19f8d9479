#include "loop/branching.h"

#include "loop/inheritance.h"

#include <csignal>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

/// Returns only in a branch.
void serve_branches(Wire& wire, const Inheritance& inheritance, pid_t (*fork)()) {
  // What a branch leaves running then stays among this process's descendants.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  wire.send_outcome("", false);
  while (const std::optional<Request> request = wire.receive()) {
    std::string refusal;
    if (request->operation == "collect") {
      while (waitpid(-1, nullptr, __WALL) > 0) {
      }
    } else if (refusal = inheritance.restore(); refusal.empty()) {
      const pid_t branch = fork();
      if (branch == 0) {
        return;
      }
      refusal = branch < 0 ? "the machine has no room for another process" : "";
    }
    wire.send_outcome(refusal, false);
  }
  _exit(0);
}

} // namespace

bool freeze(Wire& wire, const std::vector<std::string>& servers, std::vector<int> ignored,
            const std::function<bool()>& stop_threads, pid_t (*fork)()) {
  ignored.push_back(wire.descriptor());
  const Inheritance inheritance(servers, ignored);
  if (!inheritance.obstacle().empty()) {
    wire.send_outcome(inheritance.obstacle(), false);
    return false;
  }
  // The program's handler for the end of a child must not hear of the branches.
  sigset_t all;
  sigset_t blocked;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &blocked);
  if (!stop_threads()) {
    _exit(1);
  }
  serve_branches(wire, inheritance, fork);
  pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
  if (!wire.connect()) {
    _exit(1);
  }
  return true;
}

} // namespace guidart::agent
