#pragma once

#include "guidart/os/launch_plan.h"
#include "guidart/os/saved_files.h"

/// What the supervisor does with its power over mounts and namespaces.
namespace guidart::supervisor {

/// Once for a sandbox: creates the mount points and the tester's account, and then makes the root
/// read-only, so that no test can leave anything in it.
void prepare_root(const LaunchPlan& plan);

/// Makes `source` readable at `path` for later tests, which do not see it, in place of what was
/// there.
void publish_file(const fs::path& source, const fs::path& path);

/// Like fork, but the child is process 1 of new mount, process and IPC namespaces.
pid_t fork_confined();

/// In such a child: gives it fresh mounts, and hides their sources.
void mount_for_test(const LaunchPlan& plan);

/// Wherever the test whose first process is `init` can write.
std::vector<WritableFolder> writable_folders(const LaunchPlan& plan, pid_t init);

/// Gives up all power over the sandbox, for the calling process and all that it starts.
void become_tester();

} // namespace guidart::supervisor
