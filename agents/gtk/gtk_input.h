#pragma once

#include "gtk/gtk_objects.h"

namespace guidart::agent::gtk {

/// The clicks and keys with which a user would give `input` to `target`.
Gesture plan_input(const Target& target, const Input& input);

} // namespace guidart::agent::gtk
