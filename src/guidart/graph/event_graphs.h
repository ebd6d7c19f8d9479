#pragma once

#include "guidart/graph/graph.h"
#include "guidart/model/gui_model.h"

namespace guidart {

/// The event-flow graph: x → y when y can be performed right after x. Only paired events have
/// edges.
Graph event_flow_graph(const GuiModel& model);

/// The event-interaction graph: only system-interaction events, with x → y when `flow` has a path
/// from x to y with no other such event on it.
Graph event_interaction_graph(const GuiModel& model, const Graph& flow);

/// Like it, but its edges lead from system-interaction events to the events that open windows.
Graph window_opening_graph(const GuiModel& model, const Graph& flow);

/// `events` with the fewest menus and windows opened before each to make it a walk in `flow` from
/// the start. An event that no such path leads to is preceded by the events that enable it.
std::vector<Key> expand(const GuiModel& model, const Graph& flow, const std::vector<Key>& events);

} // namespace guidart
