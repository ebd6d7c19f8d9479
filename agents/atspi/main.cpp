// The agent for applications that no other fits. It is a process of its own beside the application,
// and reads it over the accessibility bus. Its standard output is a socket: it writes a line once
// the bus is ready, and the other end is closed once the application has been started.

#include "atspi/bus_toolkit.h"
#include "loop/activity.h"
#include "loop/agent.h"

#include <fcntl.h>
#include <iostream>
#include <limits>
#include <sys/mman.h>
#include <unistd.h>

namespace guidart::agent::atspi {
namespace {

SharedClock* map_clock() {
  void* memory = mmap(nullptr, sizeof(SharedClock), PROT_READ | PROT_WRITE, MAP_SHARED,
                      open(std::getenv("GUIDART_CLOCK"), O_RDWR | O_CLOEXEC), 0);
  if (memory == MAP_FAILED) {
    throw std::runtime_error("cannot map the clock");
  }
  return static_cast<SharedClock*>(memory);
}

Nanoseconds real_time() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * second + now.tv_nsec;
}

int real_poll(pollfd* descriptors, nfds_t count, Nanoseconds timeout) {
  const timespec time{timeout / second, timeout % second};
  return ppoll(descriptors, count, &time, nullptr);
}

void serve() {
  static SharedClock* const clock = map_clock();
  static const Host host{.clock = clock,
                         .thread_time = [] { return clock->monotonic.load(); },
                         .rest = [] {},
                         .real_time = real_time,
                         .real_poll = real_poll,
                         .wake_due_threads = [] {}};
  LoopHook hook{};
  static Bus bus;
  static Progress progress;
  if (!start_agent(host, hook, [] { return make_bus_toolkit(bus, progress); })) {
    throw std::runtime_error("cannot reach guidart");
  }
  clock->kept_until = std::numeric_limits<Nanoseconds>::max();
  std::cout << '\n' << std::flush;
  for (char nothing = 0; read(STDOUT_FILENO, &nothing, 1) > 0;) {
  }
  const Activity test;
  // LibreOffice leaves the bus once before its first window, to start again with a new profile.
  while (!(progress.has_shown_a_window && bus.has_lost_all()) && !test.other_processes().empty()) {
    progress.run_due_stage();
    bus.process();
    std::vector<pollfd> descriptors = bus.descriptors();
    hook.poll(descriptors.data(), descriptors.size(), no_timeout);
    bus.process();
  }
}

} // namespace
} // namespace guidart::agent::atspi

int main() {
  try {
    guidart::agent::atspi::serve();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "guidart's agent for the accessibility bus: " << error.what() << '\n';
    return 1;
  }
}
