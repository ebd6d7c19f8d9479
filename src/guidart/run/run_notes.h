#pragma once

#include "guidart/store/baseline.h"

namespace guidart {

/// The names of the events that the new build has and the baseline lacks.
std::vector<std::string> new_events(const GuiModel& baseline, const Layout& layout);

/// What a user should know about the two builds, their machines, and what was not tested.
std::vector<std::string> notes_on_run(Baseline& baseline, const RunInfo& run,
                                      std::size_t stale_tests, bool has_findings);

} // namespace guidart
