#pragma once

#include "guidart/rip/budget.h"
#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"

namespace guidart {

struct Survey {
  Layout layout;
  /// The tests that it replayed from a fresh start and that did just what the baseline has.
  std::set<Key> passed;
};

/// Opens each of the baseline's windows in a new build, to learn what was renamed, what moved to
/// another window and what is new. Explores what is new.
Survey survey_layout(Baseline& baseline, const Subject& subject, const Budget& budget,
                     Progress& progress);

/// Explores the widgets that show after each of `sequences` and that the baseline lacks.
void explore_additions(Layout& layout, const GuiModel& baseline, const Subject& subject,
                       const std::vector<std::vector<Key>>& sequences, const Budget& budget,
                       Progress& progress);

} // namespace guidart
