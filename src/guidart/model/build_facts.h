#pragma once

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
};

} // namespace guidart
