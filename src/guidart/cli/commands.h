#pragma once

#include "guidart/cli/workspace.h"
#include "guidart/run/runner.h"

namespace guidart {

ExitStatus accept_command(Workspace& workspace);
ExitStatus compare_command(Workspace& workspace);
ExitStatus coverage_command(Workspace& workspace);
ExitStatus doctor_command(Workspace& workspace);
ExitStatus init_command(Workspace& workspace);
ExitStatus merge_command(Workspace& workspace);
ExitStatus nightly_command(Workspace& workspace);
ExitStatus plan_command(Workspace& workspace);
ExitStatus record_command(Workspace& workspace);
ExitStatus replay_command(Workspace& workspace);
ExitStatus report_command(Workspace& workspace);
ExitStatus review_command(Workspace& workspace);
ExitStatus rip_command(Workspace& workspace);
ExitStatus run_command(Workspace& workspace);
ExitStatus schedule_command(Workspace& workspace);
ExitStatus study_command(Workspace& workspace);

/// The parts of commands that others share.

/// Runs the suite on `application` within `budget`, and reports.
ExitStatus run_and_report(Workspace& workspace, const Application& application,
                          const Budget& budget);

/// The command line's and the settings' choices.
RunOptions run_options(const Workspace& workspace, const Budget& budget);
/// Runs the suite, with code coverage if the application is launched for that, and photographs the
/// findings. Returns the result as `evaluate_run` gives it.
RunResult run_tests(Workspace& workspace, const Application& application, Baseline& baseline,
                    History& history, RunOptions options);
/// Sends the run to Slurm in shards, waits, and returns their folders.
std::vector<Folder> run_on_slurm(Workspace& workspace);
/// Makes the shards' runs the latest one, and reports it.
ExitStatus merge_and_report(Workspace& workspace, const std::vector<Folder>& shards);

/// The tests that reach the lines changed since `revision`, by the latest run that measured
/// coverage.
std::set<Key> tests_of_changes(const Workspace& workspace, const std::string& revision);

/// Adds the pictures and the code coverage to the result of the history's latest run.
void complete_for_reports(const Workspace& workspace, Baseline& baseline, History& history,
                          RunResult& result);
/// Adds it to the history's list of runs, and prunes that.
void keep_summary(const Workspace& workspace, History& history, RunResult& result);
void remove_reports(const Workspace& workspace);
void write_reports(const Workspace& workspace, const RunResult& result);
/// Writes the reports, prints the result, and gives its exit status.
ExitStatus present_result(const Workspace& workspace, const RunResult& result);

struct Study;
/// Writes its reports, prints its summary, and gives its exit status.
ExitStatus present_study(const Workspace& workspace, const Study& study);

/// Prints what a recording has made.
ExitStatus present_baseline(const Workspace& workspace, const fs::path& file);
/// Does `record --missing` if the very build that `build` describes can be started here.
bool record_if_at_hand(Workspace& workspace, const BuildFacts& build);

/// The folder whose run `accept` and `review` take.
Folder source_of_run(const Workspace& workspace);

/// Accepts `findings` of the run in `history`, and records the tests that are then missing if that
/// is safe.
void accept_and_follow_up(Workspace& workspace, History& history,
                          const std::vector<Finding>& findings);

} // namespace guidart
