#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string>

namespace guidart {

/// What is known about one build, and about the machine that it ran on.
struct BuildFacts {
  std::string command;
  /// The absolute path of the program that the command names.
  std::string program;
  std::string directory;
  /// The toolkit's version, the platform, the theme and the font.
  std::map<std::string, std::string> machine;
  /// The hash of each file that it names or loads, the system's libraries aside.
  std::map<std::string, std::string> files;
  /// The properties that its driver reads.
  std::set<std::string> properties;
  /// It ran without the display.
  bool offscreen = false;
  /// Its toolkit has no other platform, so it branches together with its display.
  bool branches_on_display = false;
  /// It runs in a browser, where a reused page takes the place of a branch.
  bool web = false;
  /// The requests that were held back at its start.
  std::set<std::string> held_back;
  /// If it does not load without those, the setting that lets them through. It is not stored.
  std::string lacks;

  /// Whether the same code would paint other pixels on the machine of `other`.
  [[nodiscard]] bool draws_unlike(const BuildFacts& other) const {
    return std::ranges::any_of(std::array{"toolkit", "font rendering", "number of font families"},
                               [&](const char* fact) {
                                 return machine.contains(fact) && other.machine.contains(fact) &&
                                        machine.at(fact) != other.machine.at(fact);
                               });
  }
};

} // namespace guidart
