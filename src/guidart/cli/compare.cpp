#include "guidart/cli/commands.h"
#include "guidart/run/recording.h"

namespace guidart {
namespace {

// Recording also rips, and launches some tests twice.
constexpr double recording_share = 0.55;

} // namespace

ExitStatus compare_command(Workspace& workspace) {
  Application old_build = workspace.application(workspace.options.old_app);
  const Application new_build = workspace.application(workspace.options.app);
  workspace.folder.claim();
  // What makes the new build untestable should not wait until the old one is recorded.
  Reaction ignored;
  examine(new_build.subject, ignored);
  record_baseline(workspace.folder, old_build.subject, workspace.suite_size(),
                  workspace.budget.share(recording_share), workspace.progress);
  old_build.pool.reset();
  return run_and_report(workspace, new_build, workspace.budget.share(1));
}

} // namespace guidart
