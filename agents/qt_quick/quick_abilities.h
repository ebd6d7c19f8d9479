#pragma once

#include "qt_quick/quick_items.h"

namespace guidart::agent::quick {

/// For the items in the windows that show.
std::vector<Ability> list_abilities(const Targets& targets);

} // namespace guidart::agent::quick
