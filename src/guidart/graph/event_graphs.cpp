#include "guidart/graph/event_graphs.h"

#include <deque>
#include <optional>

namespace guidart {
namespace {

template <typename Predicate> VertexSet events_where(const GuiModel& model, Predicate holds) {
  VertexSet found(model.events().size());
  for (std::size_t i = 0; i < model.events().size(); ++i) {
    if (holds(model.events()[i])) {
      found.insert(i);
    }
  }
  return found;
}

/// The events that lie directly in each window and each menu.
class Containers {
public:
  explicit Containers(const GuiModel& model) : size_(model.events().size()) {
    for (std::size_t i = 0; i < size_; ++i) {
      const Event& event = model.events()[i];
      // An event that hangs the good build is tried once, by itself.
      if (event.ending != Ending::hung && event.use == Use::paired) {
        const Key container = event.menus.empty() ? event.window : event.menus.back();
        events_.try_emplace(in_setup(container, event.setup), size_).first->second.insert(i);
      }
    }
  }

  [[nodiscard]] VertexSet events_in(const std::vector<Key>& containers, Key setup) const {
    VertexSet found(size_);
    for (const Key container : containers) {
      if (const auto entry = events_.find(in_setup(container, setup)); entry != events_.end()) {
        found |= entry->second;
      }
    }
    return found;
  }

private:
  std::size_t size_;
  std::unordered_map<Key, VertexSet> events_;
};

/// Edges from each system-interaction event to the `targets` that it leads to through structural
/// events alone.
Graph through_structure(const GuiModel& model, const Graph& flow, const VertexSet& targets) {
  const VertexSet structural =
      events_where(model, [](const Event& event) { return !event.is_system_interaction(); });
  // Warshall's closure, with only structural events as stepping stones.
  Graph reach = flow;
  structural.for_each([&](std::size_t stone) {
    for (VertexSet& row : reach.successors) {
      if (row.contains(stone)) {
        row |= reach.successors[stone];
      }
    }
  });
  reach.vertices = flow.vertices & events_where(model, [](const Event& event) {
                     return event.is_system_interaction();
                   });
  for (std::size_t i = 0; i < reach.size(); ++i) {
    reach.successors[i] =
        reach.vertices.contains(i) ? reach.successors[i] & targets : VertexSet(reach.size());
  }
  return reach;
}

/// The structural events on a shortest path from one of `first` to `goal`.
std::optional<std::vector<Key>> path_to(const GuiModel& model, const Graph& flow,
                                        const VertexSet& first, std::size_t goal) {
  const std::size_t none = flow.size();
  std::unordered_map<std::size_t, std::size_t> came_from;
  std::deque<std::size_t> queue{none};
  for (; !queue.empty(); queue.pop_front()) {
    const VertexSet& next = queue.front() == none ? first : flow.successors[queue.front()];
    if (next.contains(goal)) {
      std::vector<Key> path;
      for (std::size_t at = queue.front(); at != none; at = came_from.at(at)) {
        path.insert(path.begin(), model.events()[at].id);
      }
      return path;
    }
    next.for_each([&](std::size_t vertex) {
      if (!model.events()[vertex].is_system_interaction() &&
          came_from.emplace(vertex, queue.front()).second) {
        queue.push_back(vertex);
      }
    });
  }
  return std::nullopt;
}

void extend(const GuiModel& model, const Graph& flow, const VertexSet& at_start, Key id,
            std::vector<Key>& walk) {
  const auto find_path = [&] {
    const VertexSet& first =
        walk.empty() ? at_start : flow.successors[model.position_of(walk.back())];
    return path_to(model, flow, first, model.position_of(id));
  };
  std::optional<std::vector<Key>> path = find_path();
  if (!path) {
    for (const Key enabler : model.at(id).via) {
      extend(model, flow, at_start, enabler, walk);
    }
    path = find_path();
  }
  for (const Key step : path.value_or(std::vector<Key>{})) {
    walk.push_back(step);
  }
  walk.push_back(id);
}

} // namespace

Graph event_flow_graph(const GuiModel& model) {
  const Containers containers(model);
  const VertexSet menus =
      events_where(model, [](const Event& event) { return event.kind == EventKind::opens_menu; });
  Graph flow(model.events().size());
  for (std::size_t i = 0; i < flow.size(); ++i) {
    const Event& event = model.events()[i];
    VertexSet& next = flow.successors[i];
    if (event.use != Use::written) {
      flow.vertices.insert(i);
    }
    if (event.use != Use::paired) {
      continue;
    }
    if (event.kind == EventKind::opens_menu) {
      // With a menu open, a user can choose from it or move to another menu of the window.
      next = containers.events_in({event.widget}, event.setup);
      next |= containers.events_in({event.window}, event.setup) & menus;
      continue;
    }
    next = containers.events_in(event.windows_after, event.setup);
    for (const Key disabled : event.disables) {
      if (model.find(disabled) != nullptr) {
        next.erase(model.position_of(disabled));
      }
    }
    next |= containers.events_in(event.may_open, event.setup);
  }
  return flow;
}

Graph event_interaction_graph(const GuiModel& model, const Graph& flow) {
  return through_structure(model, flow, events_where(model, [](const Event& event) {
                             return event.is_system_interaction();
                           }));
}

Graph window_opening_graph(const GuiModel& model, const Graph& flow) {
  return through_structure(
      model, flow, events_where(model, [](const Event& event) { return event.opens_window(); }));
}

std::vector<Key> expand(const GuiModel& model, const Graph& flow, const std::vector<Key>& events) {
  const Key setup = model.setup_of(events);
  const VertexSet at_start = Containers(model).events_in(
      setup != 0 ? model.at(setup).windows_after : model.start_windows, setup);
  std::vector<Key> walk;
  for (const Key id : events) {
    extend(model, flow, at_start, id, walk);
  }
  if (setup != 0 && setup != events.front()) {
    walk.insert(walk.begin(), setup);
  }
  return walk;
}

} // namespace guidart
