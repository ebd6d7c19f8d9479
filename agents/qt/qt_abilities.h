#pragma once

#include "qt/qt_objects.h"

namespace guidart::agent::qt {

/// For the widgets in the windows that show.
std::vector<Ability> list_abilities(const Targets& targets);

} // namespace guidart::agent::qt
