#pragma once

#include "atspi/elements.h"

namespace guidart::agent::atspi {

/// These only ask. Each answer is put into `element` as it comes.
void read_caption(Bus& bus, Element& element);
/// Its text with the formats, or its value with the range.
void read_content(Bus& bus, Element& element);

} // namespace guidart::agent::atspi
