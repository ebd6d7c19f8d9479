#pragma once

#include "guidart/graph/graph.h"
#include "guidart/model/gui_model.h"

namespace guidart {

/// The pairs that the event-interaction graph lacks, and that an input is of no use without: x → y
/// when y is a key that acts on what x typed or selected, or a button that takes an odd input.
/// A text of several lines is also selected, which gives the only walks of three events. There are
/// at most a few pairs for each event.
Graph follow_up_graph(const GuiModel& model);

} // namespace guidart
