#pragma once

#include "guidart/oracle/identity.h"

namespace guidart {

struct Matching {
  /// From a key of the actual state to the key of the same widget in the expected state.
  Aliases pairs;
  /// Expected widgets that more than one actual widget could be, or the other way round.
  std::vector<Key> ambiguous;
};

/// Pairs the widgets whose keys only one of the states has: those that were renamed, moved or
/// wrapped. A pair is made only on a clue that fits no other widget.
Matching match_widgets(const State& expected, const State& actual);

/// The same by id and label alone, wherever the widgets lie. For commands that left one window and
/// turned up in another.
Aliases match_commands(const std::vector<Placed>& gone, const std::vector<Placed>& added);

} // namespace guidart
