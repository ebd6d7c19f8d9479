#pragma once

#include "guidart/oracle/edits.h"

namespace guidart {

/// `expected` with `edits`, which were found between these two states, made to it.
State apply_edits(const State& expected, const State& actual, const std::vector<Edit>& edits);

} // namespace guidart
