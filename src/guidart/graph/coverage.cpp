#include "guidart/graph/coverage.h"

#include "guidart/graph/event_graphs.h"

#include <unordered_set>

namespace guidart {
namespace {

void mark_performed(const GuiModel& model, Key id, VertexSet& performed) {
  if (model.find(id) == nullptr || performed.contains(model.position_of(id))) {
    return;
  }
  performed.insert(model.position_of(id));
  for (const Key menu : model.at(id).menus) {
    mark_performed(model, in_setup(event_id(menu, "click"), model.at(id).setup), performed);
  }
  for (const Key step : model.at(id).via) {
    mark_performed(model, step, performed);
  }
}

} // namespace

GuiCoverage measure_coverage(const GuiModel& model, const std::vector<TestCase>& tests) {
  const Graph interactions = event_interaction_graph(model, event_flow_graph(model));
  VertexSet performed(interactions.size());
  std::vector<std::unordered_set<Key>> sequences(3);
  for (const TestCase& test : tests) {
    if (model.is_listed(test.events)) {
      std::ranges::for_each(test.events, [&](Key id) { mark_performed(model, id, performed); });
      continue;
    }
    sequences.resize(std::max(sequences.size(), test.events.size()));
    for (std::size_t first = 0; first < test.events.size(); ++first) {
      mark_performed(model, test.events[first], performed);
      Key sequence = 0;
      for (std::size_t last = first; last < test.events.size(); ++last) {
        const std::size_t vertex = model.position_of(test.events[last]);
        if (last == first
                ? !interactions.vertices.contains(vertex)
                : !interactions.has_edge(model.position_of(test.events[last - 1]), vertex)) {
          break;
        }
        sequence = mix(sequence, test.events[last]);
        sequences[last - first].insert(sequence);
      }
    }
  }
  GuiCoverage coverage{.events = {performed.count(), interactions.size()}};
  for (std::size_t length = 1; length <= sequences.size(); ++length) {
    coverage.sequences.push_back(
        {sequences[length - 1].size(), Walks(interactions, length).count()});
  }
  coverage.interactions = coverage.sequences[1];
  return coverage;
}

} // namespace guidart
