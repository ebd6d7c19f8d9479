#pragma once

#include "atspi/elements.h"

namespace guidart::agent::atspi {

/// As docs/agents.md lists them. Empty for an element that only lays out others.
const char* role_of(const Element& element);

} // namespace guidart::agent::atspi
