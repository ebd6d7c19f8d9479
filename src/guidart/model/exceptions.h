#pragma once

#include "guidart/model/reaction.h"
#include "guidart/model/state.h"

#include <optional>

namespace guidart {

/// A page outlives its uncaught exceptions, so they are nodes of its state. This gives the first
/// that `state` has and `before` lacks as the crash that it is.
std::optional<Reaction> new_exception(const State& before, const State& state);

} // namespace guidart
