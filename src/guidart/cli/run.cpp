#include "guidart/cli/commands.h"
#include "guidart/coverage/collector.h"
#include "guidart/store/coverage_file.h"

namespace guidart {
namespace {

std::set<Key> last_failed(const Workspace& workspace, Baseline& baseline) {
  std::set<Key> failed;
  for (const TestResult& test :
       evaluate_run(baseline, *workspace.folder.open_history(baseline), workspace.config.rules)
           .tests) {
    if (!test.findings.empty()) {
      failed.insert(test.test.id());
    }
  }
  if (failed.empty()) {
    throw ToolError(ExitStatus::cannot_test, "no test failed in the latest run",
                    "Leave out --last-failed to run them all.");
  }
  return failed;
}

constexpr const char* no_counters = "no code coverage was counted: build C and C++ with GCC and "
                                    "--coverage, and keep the sources of Java "
                                    "under the working directory";

} // namespace

RunOptions run_options(const Workspace& workspace, const Budget& budget) {
  const Options& options = workspace.options;
  return {.level = options.oracle.value_or(workspace.config.oracle),
          .rules = workspace.config.rules,
          .budget = budget,
          .most_failures = options.max_failures,
          .length = options.length.value_or(0),
          .grep = options.grep,
          .shard = workspace.shard()};
}

RunResult run_tests(Workspace& workspace, const Application& application, Baseline& baseline,
                    History& history, RunOptions options) {
  CoverageCollector collector(
      {application.plan.directory, application.plan.runtime, application.served});
  options.coverage = application.plan.counts_code ? &collector : nullptr;
  // A run that is cut off must not leave the reports of the one before to be taken for its own.
  remove_reports(workspace);
  run_suite(baseline, history, application.subject, options, workspace.progress);
  if (collector.has_counted()) {
    CodeCoverage coverage = collector.finish(workspace.folder.path() / "gcov");
    coverage.run = history.latest->stamp();
    save_coverage(coverage, workspace.folder.coverage_file());
  } else if (options.coverage != nullptr) {
    history.latest->layout.notes.emplace_back(no_counters);
  }
  RunResult result = evaluate_run(baseline, history, options.rules);
  photograph_findings(baseline, history, application.subject, result.findings);
  history.commit();
  return result;
}

ExitStatus run_and_report(Workspace& workspace, const Application& application,
                          const Budget& budget) {
  const Options& options = workspace.options;
  const std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  if (options.seed.value_or(baseline->info.size.seed) != baseline->info.size.seed) {
    throw ToolError(
        ExitStatus::usage,
        "the baseline was recorded with --seed " + std::to_string(baseline->info.size.seed),
        "The seed chooses the tests when they are recorded. Leave it out, or record again.");
  }
  if (options.slurm_tasks > 0) {
    return merge_and_report(workspace, run_on_slurm(workspace));
  }
  RunOptions run = run_options(workspace, budget);
  run.only = options.last_failed ? std::optional(last_failed(workspace, *baseline)) : std::nullopt;
  run.first = options.changed_since.empty() ? std::set<Key>{}
                                            : tests_of_changes(workspace, options.changed_since);
  History history(workspace.folder.history_file(), Database::Access::write);
  RunResult result = run_tests(workspace, application, *baseline, history, std::move(run));
  complete_for_reports(workspace, *baseline, history, result);
  keep_summary(workspace, history, result);
  return present_result(workspace, result);
}

ExitStatus run_command(Workspace& workspace) {
  const Application application = workspace.application(workspace.options.app);
  // Checked first, so that a wrong --dir leaves no folder behind.
  std::ignore = workspace.folder.open_baseline();
  workspace.folder.claim();
  return run_and_report(workspace, application, workspace.budget);
}

} // namespace guidart
