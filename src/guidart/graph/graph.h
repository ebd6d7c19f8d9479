#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace guidart {

/// A set of the numbers below a fixed size.
class VertexSet {
public:
  explicit VertexSet(std::size_t size = 0) : words_((size + 63) / 64) {}

  void insert(std::size_t vertex) { words_[vertex / 64] |= bit(vertex); }
  void erase(std::size_t vertex) { words_[vertex / 64] &= ~bit(vertex); }
  [[nodiscard]] bool contains(std::size_t vertex) const {
    return (words_[vertex / 64] & bit(vertex)) != 0;
  }

  VertexSet& operator|=(const VertexSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      words_[i] |= other.words_[i];
    }
    return *this;
  }
  VertexSet operator&(VertexSet other) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      other.words_[i] &= words_[i];
    }
    return other;
  }

  [[nodiscard]] std::size_t count() const {
    std::size_t total = 0;
    for (const std::uint64_t word : words_) {
      total += static_cast<std::size_t>(std::popcount(word));
    }
    return total;
  }

  /// In rising order.
  template <typename Visit> void for_each(Visit visit) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        visit(i * 64 + static_cast<std::size_t>(std::countr_zero(word)));
      }
    }
  }

private:
  static std::uint64_t bit(std::size_t vertex) { return std::uint64_t{1} << (vertex % 64); }

  std::vector<std::uint64_t> words_;
};

/// A directed graph over some of a model's events, each numbered by its position in the model.
/// GUI graphs are dense, so each event's successors are a row of bits.
struct Graph {
  explicit Graph(std::size_t size) : vertices(size), successors(size, VertexSet(size)) {}

  [[nodiscard]] std::size_t size() const { return successors.size(); }
  [[nodiscard]] bool has_edge(std::size_t from, std::size_t to) const {
    return successors[from].contains(to);
  }
  [[nodiscard]] std::size_t edge_count() const {
    std::size_t total = 0;
    for (const VertexSet& row : successors) {
      total += row.count();
    }
    return total;
  }

  VertexSet vertices;
  std::vector<VertexSet> successors;
};

} // namespace guidart
