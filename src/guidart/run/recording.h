#pragma once

#include "guidart/rip/budget.h"
#include "guidart/run/subject.h"
#include "guidart/store/folder.h"

namespace guidart {

/// Explores the application, and stores the model in `folder`.
GuiModel rip_application(const Folder& folder, const Subject& subject, const Budget& budget,
                         Progress& progress);

/// Rips, generates and records, and makes the result the baseline. Resumes an unfinished recording.
/// Each shard rips all, and records its part of the tests into the folder's `shard_file`.
void record_baseline(const Folder& folder, const Subject& subject, const SuiteSize& size,
                     const Budget& budget, Progress& progress, Shard shard = {});

/// Adds to the baseline the tests that it lacks: those of new events, those that a budget left out,
/// and the stale ones. Every other test keeps its states.
void record_missing(const Folder& folder, const Subject& subject, const Budget& budget,
                    Progress& progress);

} // namespace guidart
