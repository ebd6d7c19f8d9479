#pragma once

#include <string>
#include <vector>

namespace guidart {

/// How the application stands after a step. Baselines store these numbers.
enum class Ending { running = 0, exited = 1, crashed = 2, hung = 3, refused = 4 };

struct Reaction {
  Ending ending = Ending::running;
  /// In a few words: "killed by SIGSEGV", "it is disabled".
  std::string detail;
  int signal = 0;
  /// The end of what the application printed. Only after a crash, an exit or a hang.
  std::string output;
  /// Innermost frame first.
  std::vector<std::string> backtrace;

  [[nodiscard]] bool running() const { return ending == Ending::running; }
  [[nodiscard]] bool failed() const { return ending == Ending::crashed || ending == Ending::hung; }
};

} // namespace guidart
