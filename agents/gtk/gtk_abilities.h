#pragma once

#include "gtk/gtk_objects.h"

namespace guidart::agent::gtk {

/// For the widgets in the windows that show.
std::vector<Ability> list_abilities(const Targets& targets);

} // namespace guidart::agent::gtk
