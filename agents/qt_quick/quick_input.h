#pragma once

#include "qt_quick/quick_items.h"

namespace guidart::agent::quick {

/// The mouse and key events with which a user would give `input` to `target`.
Gesture plan_input(const Target& target, const Input& input);

} // namespace guidart::agent::quick
