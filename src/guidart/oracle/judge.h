#pragma once

#include "guidart/model/gui_model.h"
#include "guidart/oracle/edits.h"

#include <functional>

namespace guidart {

/// What is compared after each event: its widget, the active window, the visible windows, all
/// windows, or all windows but only after the last event.
enum class OracleLevel { L1 = 1, L2, L3, L4, L5 };

/// One way in which a test departs from its baseline, at the first step where it does.
struct Symptom {
  /// The same wherever the same thing goes wrong.
  Key id = 0;
  Verdict kind = Verdict::changed;
  std::size_t step = 0;
  /// Of a change.
  Edit edit;
  /// The step's event caused it, and did not merely open the window that has it.
  bool is_effect = false;
  /// Of anything else.
  Reaction reaction;
  /// The earlier symptom that explains why a step is blocked, or 0.
  Key cause = 0;

  /// It is neither a note nor ignored.
  [[nodiscard]] bool counts() const { return edit.note.empty() && !edit.rule; }
};

using StateLookup = std::function<std::shared_ptr<const State>(Key hash)>;

/// Compares observations with the baseline. It keeps references to its arguments.
struct Judge {
  const GuiModel& model;
  const Tolerance& tolerance;
  /// Edits that were accepted, and that stale tests still show.
  const std::set<Key>& accepted;
  StateLookup states;
  OracleLevel level = OracleLevel::L4;

  /// In the order of the steps. A crash that the good build is known to have at times is `flaky`.
  [[nodiscard]] std::vector<Symptom> symptoms(const RecordedTest& recorded,
                                              const Observation& observed) const;
};

} // namespace guidart
