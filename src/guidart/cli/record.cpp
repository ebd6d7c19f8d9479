#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/report/json_report.h"
#include "guidart/report/terminal.h"
#include "guidart/run/recording.h"

#include <fmt/core.h>

namespace guidart {

ExitStatus record_command(Workspace& workspace) {
  const Application application = workspace.application(workspace.options.app);
  Folder& folder = workspace.folder;
  folder.claim();
  if (workspace.options.missing) {
    record_missing(folder, application.subject, workspace.budget, workspace.progress);
  } else {
    record_baseline(folder, application.subject, workspace.suite_size(), workspace.budget,
                    workspace.progress, workspace.shard());
  }
  return present_baseline(workspace, workspace.options.shards > 1 ? folder.shard_file()
                                                                  : folder.baseline_file());
}

ExitStatus present_baseline(const Workspace& workspace, const fs::path& file) {
  const auto baseline = std::make_unique<Baseline>(file, Database::Access::read);
  const Style& style = workspace.style;
  std::string text = terminal_model(baseline->model, style);
  if (const std::size_t left = baseline->info.unrecorded; left > 0) {
    text += fmt::format("{} {} past the budget; `guidart record --missing` adds them\n",
                        style.notable(status_word("Left out")), counted(left, "test"));
  }
  text +=
      fmt::format("{} {}. {}\n", style.good(status_word("Wrote")), file.string(),
                  baseline->info.shard.count > 1
                      ? "Join it with the other shards: `guidart merge DIR…`"
                      : "Test a new build with `guidart run APP" + workspace.hints().flags + "`");
  workspace.print(text, json_baseline(*baseline));
  return ExitStatus::clean;
}

} // namespace guidart
