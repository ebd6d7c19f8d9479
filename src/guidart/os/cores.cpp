#include "guidart/os/cores.h"

#include <fstream>
#include <sched.h>
#include <sstream>
#include <unistd.h>
#include <utility>

namespace guidart {
namespace {

double idle_seconds_so_far() {
  const std::set<int> cores = usable_cores();
  double ticks = 0;
  std::ifstream table("/proc/stat");
  for (std::string line; std::getline(table, line) && line.starts_with("cpu");) {
    std::istringstream words(line.substr(3));
    int core = 0;
    double idle = 0;
    // The fourth time is the idle one. The line of the sums has a space in place of a number.
    if (line[3] != ' ' && words >> core >> idle >> idle >> idle >> idle && cores.contains(core)) {
      ticks += idle;
    }
  }
  return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

} // namespace

std::set<int> usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
    return {0};
  }
  std::set<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) {
      cores.insert(core);
    }
  }
  return cores;
}

double IdleCores::since_last_asked() {
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> passed = now - std::exchange(asked_, now);
  const double before = std::exchange(idle_seconds_, idle_seconds_so_far());
  return (idle_seconds_ - before) / passed.count();
}

} // namespace guidart
