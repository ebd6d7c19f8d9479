#pragma once

#include "guidart/run/result.h"
#include "guidart/store/folder.h"

namespace guidart {

/// Makes `findings`, which are of the history's latest run, part of the folder's baseline.
///
/// Only their own edits are made, and only to states that the run observed, so every other finding
/// stays. Tests that the run did not see to their end become stale: they go on running, and may
/// show the accepted edits, until they are recorded again. Returns how many are stale.
std::size_t accept_findings(const Folder& folder, History& history,
                            const std::vector<Finding>& findings);

} // namespace guidart
