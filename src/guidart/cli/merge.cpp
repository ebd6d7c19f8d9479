#include "guidart/cli/commands.h"
#include "guidart/run/merging.h"
#include "guidart/study/study_file.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

/// A folder may have served for both.
bool holds_a_recording(const Folder& shard) {
  if (!fs::exists(shard.shard_file()) && !fs::exists(shard.history_file())) {
    throw ToolError(ExitStatus::cannot_test,
                    shard.path().string() + " holds no shard of a recording or of a run",
                    "Name the folders that --dir gave to `record --shard` or `run --shard`.");
  }
  return fs::exists(shard.shard_file()) &&
         (!fs::exists(shard.history_file()) ||
          fs::last_write_time(shard.shard_file()) > fs::last_write_time(shard.history_file()));
}

/// A study also runs the suite, before it writes its own file.
bool holds_a_study(const Folder& shard) {
  const fs::path study = StudyFile::path_in(shard.path());
  const auto is_later = [&](const fs::path& other) {
    return fs::exists(other) && fs::last_write_time(other) > fs::last_write_time(study);
  };
  return fs::exists(study) && !is_later(shard.history_file()) && !is_later(shard.shard_file());
}

ExitStatus merge_and_present_studies(Workspace& workspace) {
  const std::vector<fs::path>& shards = workspace.options.folders;
  const Study study = merge_studies(shards);
  workspace.folder.claim();
  // The study's page is one of a board, and every shard has that of the sound build.
  if (const fs::path board = Folder(shards.front()).report_folder();
      !fs::exists(workspace.folder.report_folder() / "index.html") && fs::exists(board)) {
    fs::copy(board, workspace.folder.report_folder(),
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  }
  return present_study(workspace, study);
}

ExitStatus merge_and_finish_recording(Workspace& workspace, const std::vector<Folder>& shards) {
  merge_recordings(workspace.folder, shards);
  if (const BaselineInfo info = workspace.folder.open_baseline()->info;
      !info.discoveries.empty() && !record_if_at_hand(workspace, info.build)) {
    fmt::print(stderr,
               "{} the shards saw windows that are still to be explored: `guidart record --missing "
               "APP{}`\n",
               status_word("Next"), workspace.hints().flags);
  }
  return present_baseline(workspace, workspace.folder.baseline_file());
}

} // namespace

ExitStatus merge_and_report(Workspace& workspace, const std::vector<Folder>& shards) {
  remove_reports(workspace);
  merge_runs(workspace.folder, shards);
  const std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  History history(workspace.folder.history_file(), Database::Access::write);
  RunResult result = evaluate_run(*baseline, history, workspace.config.rules);
  complete_for_reports(workspace, *baseline, history, result);
  keep_summary(workspace, history, result);
  return present_result(workspace, result);
}

ExitStatus merge_command(Workspace& workspace) {
  std::vector<Folder> shards;
  for (const fs::path& path : workspace.options.folders) {
    if (fs::weakly_canonical(fs::absolute(path)) ==
        fs::weakly_canonical(fs::absolute(workspace.folder.path()))) {
      throw ToolError(ExitStatus::usage,
                      path.string() + " is both a shard and the folder for the result",
                      "Choose another for the result with --dir.");
    }
    shards.emplace_back(path);
  }
  if (std::ranges::all_of(shards, holds_a_study)) {
    return merge_and_present_studies(workspace);
  }
  const auto recordings = std::ranges::count_if(shards, holds_a_recording);
  if (recordings != 0 && recordings != std::ssize(shards)) {
    throw ToolError(ExitStatus::cannot_test,
                    "some of the folders hold a recording, and others a run",
                    "Merge the recording first, and run against the result.");
  }
  workspace.folder.claim();
  return recordings > 0 ? merge_and_finish_recording(workspace, shards)
                        : merge_and_report(workspace, shards);
}

} // namespace guidart
