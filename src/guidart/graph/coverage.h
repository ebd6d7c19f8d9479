#pragma once

#include "guidart/graph/walks.h"
#include "guidart/model/gui_model.h"
#include "guidart/model/test_case.h"

namespace guidart {

struct Share {
  Count covered = 0;
  Count total = 0;
};

/// How much of the GUI some tests cover, by the three criteria of the DART papers.
struct GuiCoverage {
  /// Every event counts, those that open menus and windows too.
  Share events;
  /// The edges of the event-interaction graph.
  Share interactions;
  /// Its walks of length 1, 2 and so on.
  std::vector<Share> sequences;
};

/// A test covers the sequences inside it too. The lengths go up to 3, or to the longest test.
GuiCoverage measure_coverage(const GuiModel& model, const std::vector<TestCase>& tests);

} // namespace guidart
