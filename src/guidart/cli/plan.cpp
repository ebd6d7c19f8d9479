#include "guidart/cli/commands.h"
#include "guidart/report/json_report.h"
#include "guidart/report/terminal.h"
#include "guidart/run/recording.h"

namespace guidart {
namespace {

/// The later of what `rip` and `record` stored. Empty if neither has run.
fs::path latest_model(const Folder& folder) {
  fs::path latest;
  for (const fs::path& file : {folder.model_file(), folder.baseline_file()}) {
    if (fs::exists(file) &&
        (latest.empty() || fs::last_write_time(file) > fs::last_write_time(latest))) {
      latest = file;
    }
  }
  return latest;
}

} // namespace

ExitStatus plan_command(Workspace& workspace) {
  Folder& folder = workspace.folder;
  if (!workspace.options.app.empty() ||
      (latest_model(folder).empty() && !workspace.config.command.empty())) {
    const Application application = workspace.application(workspace.options.app);
    folder.claim();
    rip_application(folder, application.subject, workspace.budget, workspace.progress);
  }
  if (latest_model(folder).empty()) {
    throw ToolError(ExitStatus::cannot_test, "there is no model in " + folder.path().string(),
                    "Explore the application first: guidart rip APP");
  }
  const Baseline stored(latest_model(folder), Database::Access::read);
  const std::vector<SuitePart> parts = plan_suite(stored.model, workspace.suite_size());
  const GuiCoverage coverage = planned_coverage(stored.model, workspace.suite_size());
  const double seconds_per_test =
      stored.info.seconds_per_launch / static_cast<double>(workspace.workers());
  workspace.print(terminal_plan(parts, coverage, seconds_per_test, workspace.style),
                  json_plan(parts, coverage, seconds_per_test));
  return ExitStatus::clean;
}

} // namespace guidart
