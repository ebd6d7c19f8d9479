#pragma once

#include "guidart/cli/options.h"
#include "guidart/os/process.h"

namespace guidart {

/// Sets the shard if this is one of GitLab's parallel jobs, a task of a Slurm array, or a pod of an
/// indexed Kubernetes job. Throws a ToolError if their variables make no sense.
void take_shard_from(const Environment& environment, Options& options);

} // namespace guidart
