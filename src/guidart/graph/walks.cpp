#include "guidart/graph/walks.h"

#include <cassert>
#include <fmt/core.h>

namespace guidart {

std::string to_string(Count count) { return fmt::format("{}", count); }

Walks::Walks(const Graph& graph, std::size_t length)
    : graph_(graph), from_{std::vector<Count>(graph.size(), 1)} {
  assert(length >= 1 && length <= longest_walk);
  while (from_.size() < length) {
    std::vector<Count> longer(graph.size());
    for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
      graph.successors[vertex].for_each(
          [&](std::size_t next) { longer[vertex] += from_.back()[next]; });
    }
    from_.push_back(std::move(longer));
  }
  graph.vertices.for_each([&](std::size_t vertex) { count_ += from_.back()[vertex]; });
}

std::vector<std::size_t> Walks::at(Count rank) const {
  assert(rank < count_);
  std::vector<std::size_t> walk;
  for (auto counts = from_.rbegin(); counts != from_.rend(); ++counts) {
    const VertexSet& choices = walk.empty() ? graph_.vertices : graph_.successors[walk.back()];
    const std::size_t chosen_before = walk.size();
    choices.for_each([&](std::size_t vertex) {
      if (walk.size() > chosen_before) {
        return;
      }
      if (rank < (*counts)[vertex]) {
        walk.push_back(vertex);
      } else {
        rank -= (*counts)[vertex];
      }
    });
  }
  return walk;
}

} // namespace guidart
