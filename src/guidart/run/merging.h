#pragma once

#include "guidart/store/folder.h"

namespace guidart {

/// Makes the shards of one recording the baseline of `target`. Throws a ToolError, and changes
/// nothing, if one is missing, is there twice, or is of another build, suite or model.
void merge_recordings(const Folder& target, const std::vector<Folder>& shards);

/// The same for the shards of one run, which become the latest run of `target`, with their code
/// coverage. If `target` has no baseline, it gets that of the first shard.
void merge_runs(const Folder& target, const std::vector<Folder>& shards);

} // namespace guidart
