#pragma once

#include "guidart/rip/budget.h"
#include "guidart/run/result.h"
#include "guidart/store/folder.h"

namespace guidart {

/// Makes what the baseline would be if all findings of the latest run were accepted, with the tests
/// that it then lacks recorded from `subject`. Returns how many tests that adds or renews. There is
/// none for a run with a crash or a hang, or for one that leaves nothing to record.
std::size_t prepare_candidate(const Folder& folder, History& history, const RunResult& result,
                              const Subject& subject, const Budget& budget, Progress& progress);

/// Makes the candidate in `source` the baseline of `folder`, if it is of `run`. Call it only once
/// no finding of that run is open.
bool take_candidate(const Folder& folder, const Folder& source, const RunInfo& run);

} // namespace guidart
