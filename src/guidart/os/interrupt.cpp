#include "guidart/os/interrupt.h"

#include "guidart/model/error.h"

#include <atomic>
#include <csignal>

namespace guidart {
namespace {

std::atomic<bool> interrupted = false;

} // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void stop_if_interrupted() {
  if (interrupted) {
    throw ToolError(ExitStatus::interrupted, "interrupted");
  }
}

} // namespace guidart
