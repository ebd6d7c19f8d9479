#pragma once

#include "guidart/store/baseline.h"

namespace guidart {

/// The oracle for one baseline and one run of it.
class Comparison {
public:
  /// `observed` finds the states that the run saw, and returns null for any other.
  Comparison(Baseline& baseline, const RunInfo& run, std::vector<IgnoreRule> rules,
             StateLookup observed);

  [[nodiscard]] std::vector<Symptom> symptoms(const RecordedTest& recorded,
                                              const Observation& observation) const;
  /// The same for a launch whose states are not stored.
  [[nodiscard]] std::vector<Symptom> symptoms(const RecordedTest& recorded,
                                              const Observation& observation,
                                              const std::vector<State>& states) const;

  [[nodiscard]] std::shared_ptr<const State> state(Key hash) const;
  [[nodiscard]] const Tolerance& tolerance() const { return tolerance_; }

private:
  Baseline& baseline_;
  OracleLevel level_;
  StateLookup observed_;
  Tolerance tolerance_;
};

} // namespace guidart
