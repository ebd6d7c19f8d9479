#pragma once

#include "qt/qt_objects.h"

namespace guidart::agent::qt {

/// The mouse and key events with which a user would give `input` to `target`. They enter Qt where
/// the platform's events do, so Qt hit-tests them and honours modal windows and grabs.
Gesture plan_input(const Target& target, const Input& input);

} // namespace guidart::agent::qt
