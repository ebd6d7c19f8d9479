#include "guidart/os/supervisor/misfit.h"

#include "guidart/os/files.h"
#include "preload/own_widgets.h"

#include <algorithm>
#include <fstream>

namespace guidart::supervisor {
namespace {

std::string mappings_under(pid_t process) {
  const fs::path folder = "/proc/" + std::to_string(process);
  std::string mappings = read_file(folder / "maps");
  std::error_code gone;
  for (const auto& task : fs::directory_iterator(folder / "task", gone)) {
    std::ifstream children(task.path() / "children");
    for (pid_t child = 0; children >> child;) {
      mappings += mappings_under(child);
    }
  }
  return mappings;
}

} // namespace

std::string why_no_agent_fits(pid_t init) {
  const std::string mappings = mappings_under(init);
  const auto is_loaded = [&](const char* name) { return mappings.find(name) != std::string::npos; };
  // Java shows its splash screen before it loads AWT.
  return std::ranges::any_of(agent::libraries_with_own_widgets, is_loaded)
             ? "it paints its own widgets into the toolkit's windows"
         : is_loaded("/guidart/lib/agent-") || is_loaded("/lib/guidart/agent-") ||
                 is_loaded("/libawt_xawt.so") || is_loaded("/libsplashscreen.so")
             ? ""
             : "it shows a window with no toolkit that guidart has an agent for";
}

} // namespace guidart::supervisor
