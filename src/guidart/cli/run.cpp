#include "guidart/cli/commands.h"
#include "guidart/run/runner.h"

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

} // namespace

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
  const RunOptions run{.level = options.oracle.value_or(workspace.config.oracle),
                       .rules = workspace.config.rules,
                       .budget = budget,
                       .most_failures = options.max_failures,
                       .length = options.length.value_or(0),
                       .grep = options.grep,
                       .shard = options.shard,
                       .shards = options.shards,
                       .only = options.last_failed
                                   ? std::optional(last_failed(workspace, *baseline))
                                   : std::nullopt};
  History history(workspace.folder.history_file(), Database::Access::write);
  // A run that is cut off must not leave the reports of the one before to be taken for its own.
  for (const char* report : {"index.html", "junit.xml", "result.json"}) {
    fs::remove(workspace.folder.report_folder() / report);
  }
  run_suite(*baseline, history, application.subject, run, workspace.progress);
  const RunResult result = evaluate_run(*baseline, history, run.rules);
  history.add_summary(result.summary());
  history.commit();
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
