#pragma once

#include "guidart/model/snapshot.h"
#include "guidart/rip/event_settings.h"

namespace guidart {

/// One thing to do to a widget.
struct Move {
  std::string action;
  std::string input;
  Use use = Use::paired;
  /// It may well do nothing, and is then no event.
  bool is_guess = false;
  /// Stands for `input` in the event's id, where the input depends on what the widget shows.
  std::string tag;
};

/// The moves that a widget's role and properties give it.
std::vector<Move> standard_moves(const Widget& widget, const std::string& path,
                                 const EventSettings& settings);

/// Those that its driver adds. `fixtures` are the files that a chooser can open.
std::vector<Move> further_moves(const Widget& widget, bool is_start_window,
                                const std::vector<Ability>& abilities,
                                const std::vector<std::string>& fixtures);

/// All of `count` positions, or past `most` the first, the middle and the last.
std::vector<std::size_t> sample_of(std::size_t count, std::size_t most);

} // namespace guidart
