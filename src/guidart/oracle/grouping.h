#pragma once

#include "guidart/oracle/judge.h"

namespace guidart {

/// Gathers the symptoms of many tests into findings, one for each cause.
///
/// A symptom is a finding of its own if some test shows it with nothing that explains it. What
/// explains it is another effect of the same step, an earlier effect on the same widget, or, for a
/// blocked step, the change that blocks it. Changes that no event caused are joined only if they
/// are to one widget, or are the same change to like widgets.
class Grouping {
public:
  explicit Grouping(const GuiModel& model) : model_(model) {}

  /// `symptoms` are those of one test that count, in order.
  void add(const RecordedTest& test, const std::vector<Symptom>& symptoms);

  /// The most severe first, then the shortest.
  [[nodiscard]] std::vector<Finding> findings() const;

private:
  struct Entry {
    /// As it shows in the shortest test, and among those in one with ordinary inputs.
    Symptom symptom;
    Key test = 0;
    std::vector<Key> events;
  };
  struct Occurrence {
    std::uint32_t entry = 0;
    std::uint32_t step = 0;
    bool is_effect = false;
    Key cause = 0;
  };

  /// For each entry, the one that leads its finding.
  [[nodiscard]] std::vector<std::size_t> find_leaders() const;
  [[nodiscard]] std::optional<std::size_t> explanation(const std::vector<Occurrence>& test,
                                                       std::size_t index) const;
  [[nodiscard]] bool precedes(std::size_t left, std::size_t right) const;

  const GuiModel& model_;
  std::vector<Entry> entries_;
  std::unordered_map<Key, std::uint32_t> positions_;
  std::vector<std::vector<Occurrence>> tests_;
};

} // namespace guidart
