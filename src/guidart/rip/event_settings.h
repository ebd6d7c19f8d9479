#pragma once

#include "guidart/model/event.h"

#include <map>

namespace guidart {

/// Steps that the user wrote, in the words that reports use.
struct Script {
  /// The set-up that it is, or that it starts from. Empty for the plain start.
  std::string setup;
  std::vector<std::string> steps;
  /// Where the user wrote it.
  std::string origin;
};

/// The user's say in which events there are.
struct EventSettings {
  /// Events whose names mention one of these are never performed.
  std::vector<std::string> avoid;
  /// What to type into the fields whose paths mention each key. The longest key wins.
  std::map<std::string, std::string> texts;
  /// Further events, by their names.
  std::vector<std::string> own_events;
  std::vector<Script> setups;
  std::vector<Script> sequences;
  /// The paths within the home folder of each set-up's fixtures, by the set-up's id.
  std::map<Key, std::vector<std::string>> fixture_files;

  /// The application makes widgets from what is typed into it, as a page does with what its forms
  /// send. Ripping then sends the forms of each page, and leaves alone what odd inputs have made.
  bool grows_from_input = false;

  [[nodiscard]] bool avoids(const Event& event) const;
};

} // namespace guidart
