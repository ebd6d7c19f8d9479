#pragma once

#include "guidart/model/widget.h"

namespace guidart {

/// Adds the uncaught exceptions of Java and of QML that `printed` tells of, by their id. Both
/// languages carry on after one, so it is part of the state.
void add_exceptions(const std::string& printed, std::map<std::string, Widget>& exceptions);

} // namespace guidart
