#pragma once

#include "guidart/model/state.h"

namespace guidart {

/// The property that says whether a widget is there at all. Its values are "yes" and "no".
constexpr const char* presence = "present";

/// One property of one widget that differs between two states whose widgets are matched.
struct Mismatch {
  enum class Kind {
    value,
    /// It lies in another container. `property` is empty.
    moved,
    /// A container came or went, and what it holds is in both states.
    wrapper,
  };

  Kind kind = Kind::value;
  /// From the expected state, unless only the actual one has it.
  const Placed* placed = nullptr;
  std::string property;
  std::string expected;
  std::string actual;
};

/// Of a widget that came or went with all its children, only the outermost is listed. One that is
/// hidden in the one state and absent from the other is not listed: no user can tell.
std::vector<Mismatch> diff_states(const State& expected, const State& actual);

/// Whether `key` is `outer` or lies under it in `state`.
bool lies_in(const State& state, Key key, Key outer);

} // namespace guidart
