#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/run/recording.h"
#include "guidart/store/coverage_file.h"
#include "guidart/study/campaign.h"
#include "guidart/study/groundwork.h"
#include "guidart/study/oracle_costs.h"
#include "guidart/study/source_copy.h"
#include "guidart/study/study_reports.h"

#include <fmt/core.h>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr double share_for_a_first_recording = 0.3;

/// The command line's, on top of the file's.
StudySettings study_settings(const Workspace& workspace) {
  const StudySettings& given = workspace.options.study;
  StudySettings settings = workspace.config.study;
  settings.build = given.build.empty() ? settings.build : given.build;
  settings.patches = given.patches.empty() ? settings.patches : fs::absolute(given.patches);
  settings.faults = given.faults ? given.faults : settings.faults;
  settings.band |= given.band;
  settings.screens |= given.screens;
  if (!settings.patches.empty() && !fs::is_directory(settings.patches)) {
    throw ToolError(ExitStatus::usage, "there is no folder " + settings.patches.string(),
                    "Name the one with the patches.");
  }
  return settings;
}

/// It may not be built yet.
fs::path program_named(const Workspace& workspace) {
  const std::string& app = workspace.options.app;
  if (app.empty() && workspace.config.command.empty()) {
    std::ignore = workspace.application("");
  }
  return ((app.empty() ? workspace.config.directory : fs::current_path()) /
          (app.empty() ? workspace.config.command : app))
      .lexically_normal();
}

class StudyCommand {
public:
  StudyCommand(Workspace& workspace, StudySettings settings, const fs::path& program)
      : workspace_(workspace), settings_(std::move(settings)),
        directory_(fs::canonical(workspace.config.directory)),
        state_(fs::canonical(workspace.folder.path())), copy_(directory_, state_),
        source_(key_of_source(directory_, state_)),
        builder_(settings_, {directory_, state_, program},
                 std::chrono::ceil<std::chrono::seconds>(workspace.config.nightly.build_deadline)),
        file_(state_, Database::Access::write) {}

  ExitStatus run() {
    workspace_.counts_code = true;
    workspace_.progress.begin("Building", 0);
    builder_.build_good();
    workspace_.progress.finish("a copy of " + directory_.string());
    const std::unique_ptr<Baseline> baseline = open_or_record_baseline();
    if (const std::optional<RunResult> failed = lay_groundwork(*baseline)) {
      fmt::print(stderr, "{} a study needs a source that passes all tests\n", status_word("Note"));
      return present_result(workspace_, *failed);
    }
    Study study{.ground = file_.groundwork().value(),
                .seed = workspace_.options.seed.value_or(1),
                .shard = workspace_.shard()};
    const ReachIndex reach(load_coverage(coverage_file()), study.ground.test_ids());
    const FaultList list = list_faults(reach, study);
    Campaign{.builder = builder_,
             .directory = directory_,
             .with_build = [this](const auto& job) { job(application().subject); },
             .baseline = *baseline,
             .rules = workspace_.config.rules,
             .file = file_,
             .progress = workspace_.progress,
             .budget = workspace_.budget,
             .checks_screens = settings_.screens}
        .run(list, study);
    return present_study(workspace_, study);
  }

private:
  [[nodiscard]] Application application() const {
    return workspace_.application(workspace_.options.app);
  }
  [[nodiscard]] fs::path coverage_file() const { return state_ / "study/coverage.db"; }

  std::unique_ptr<Baseline> open_or_record_baseline() {
    if (!fs::exists(workspace_.folder.baseline_file())) {
      SuiteSize size = workspace_.suite_size();
      size.seed = workspace_.config.suite.seed;
      record_baseline(workspace_.folder, application().subject, size,
                      workspace_.budget.share(share_for_a_first_recording), workspace_.progress);
    }
    return workspace_.folder.open_baseline();
  }

  [[nodiscard]] Key key_of_groundwork(Baseline& baseline) const {
    const Options& options = workspace_.options;
    // Asking for other faults must not cost the results so far.
    std::string settings = read_file(workspace_.config_file());
    RE2::GlobalReplace(&settings,
                       R"((?m)^\s*(?:\[study\]|(?:faults|band|patches|screens)\s*=).*|\s)", "");
    Key key = key_of(source_, options.app, settings, settings_.build, options.length.value_or(0));
    for (const RecordedTest& recorded : baseline.tests()) {
      key = key_of(key, recorded.test.id(), recorded.feasible() ? recorded.trace.back().state : 0);
    }
    return key;
  }

  /// An ordinary run of the sound build, unless one is stored. Returns it if it has findings.
  std::optional<RunResult> lay_groundwork(Baseline& baseline) {
    const Key key = key_of_groundwork(baseline);
    if (const std::optional<Groundwork> known = file_.groundwork(); known && known->key == key) {
      return std::nullopt;
    }
    const Application sound = application();
    History history(workspace_.folder.history_file(), Database::Access::write);
    RunResult result = run_tests(
        workspace_, sound, baseline, history,
        {.rules = workspace_.config.rules, .length = workspace_.options.length.value_or(0)});
    complete_for_reports(workspace_, baseline, history, result);
    keep_summary(workspace_, history, result);
    if (!result.findings.empty()) {
      return result;
    }
    if (builder_.counts() && !result.code) {
      throw ToolError(ExitStatus::cannot_test,
                      "the application runs none of the code of " +
                          builder_.compile_commands().string(),
                      "Its command must start what the build has just made, and not a copy.");
    }
    Groundwork ground = groundwork_of(result);
    // The board's pages link to the study's only if it is there.
    if (const fs::path board = workspace_.folder.report_folder();
        !fs::exists(board / "study.html")) {
      write_study({.ground = ground, .notes = {"The study has not come to its end"}}, {}, board);
    }
    write_reports(workspace_, result);
    ground.key = key;
    workspace_.progress.begin("Timing", 0);
    ground.costs = measure_oracles(baseline, sound.subject, ground.pool);
    workspace_.progress.finish("the oracles, on " + counted(ground.costs.tests, "test"));
    save_coverage(result.code ? *result.code : CodeCoverage{}, coverage_file());
    file_.put(ground);
    return std::nullopt;
  }

  FaultList list_faults(const ReachIndex& reach, Study& study) const {
    const FaultSources sources{builder_, reach, directory_};
    FaultList list = settings_.patches.empty() ? seeded_faults(sources, runtime_folder() / "seeder",
                                                               settings_, study.seed)
                                               : patched_faults(sources, settings_.patches);
    study.planned = list.faults.size();
    study.opportunities = list.opportunities;
    study.notes = list.notes;
    if (!reach.has_counted()) {
      study.notes.emplace_back("No code coverage was counted, so all tests ran on each fault");
    }
    study.shard.work = key_of(study.ground.key, list.key);
    for (const PoolTest& test : study.ground.pool) {
      study.shard.work = mix(study.shard.work, test.id);
    }
    return list;
  }

  Workspace& workspace_;
  StudySettings settings_;
  fs::path directory_;
  fs::path state_;
  SourceCopy copy_;
  /// Taken before the build adds its own files.
  Key source_;
  Builder builder_;
  StudyFile file_;
};

} // namespace

ExitStatus present_study(const Workspace& workspace, const Study& study) {
  const Analysis analysis = analyse(study);
  const fs::path folder = workspace.folder.report_folder();
  write_study(study, analysis, folder);
  std::string text;
  for (const std::string& line : study_summary(study, analysis)) {
    text += fmt::format("{} {}\n", workspace.style.strong(status_word(text.empty() ? "Study" : "")),
                        one_line(line, 1000));
  }
  text += fmt::format("{} {}\n", workspace.style.strong(status_word("Report")),
                      (folder / "study.html").string());
  workspace.print(text, study_json(study, analysis));
  return analysis.seeded > 0 || study.shard.number > study.planned ? ExitStatus::clean
                                                                   : ExitStatus::cannot_test;
}

ExitStatus study_command(Workspace& workspace) {
  StudySettings settings = study_settings(workspace);
  const fs::path program = program_named(workspace);
  workspace.folder.claim();
  // A file chooser would show when each fault was built. Files are stamped by a coarser clock.
  workspace.new_files_since = std::time(nullptr) - 1;
  return StudyCommand(workspace, std::move(settings), program).run();
}

} // namespace guidart
