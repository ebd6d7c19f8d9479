#pragma once

#include "guidart/graph/graph.h"

#include <string>

namespace guidart {

__extension__ using Count = unsigned __int128;

std::string to_string(Count count);

/// Eight events of a graph with 60,000 events is the most that a Count holds.
constexpr std::size_t longest_walk = 8;

/// Numbers the walks of one length without listing them. A walk starts at any of the graph's
/// vertices, and its length is its number of events.
class Walks {
public:
  Walks(const Graph& graph, std::size_t length);

  [[nodiscard]] Count count() const { return count_; }
  /// Walk number `rank`, which is below `count()`, in dictionary order.
  [[nodiscard]] std::vector<std::size_t> at(Count rank) const;

private:
  const Graph& graph_;
  /// `from_[n][v]` is the number of walks of n + 1 events that start at v.
  std::vector<std::vector<Count>> from_;
  Count count_ = 0;
};

} // namespace guidart
