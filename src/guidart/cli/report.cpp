#include "guidart/cli/commands.h"
#include "guidart/report/board/board.h"
#include "guidart/report/coverage_export.h"
#include "guidart/report/json_report.h"
#include "guidart/report/junit.h"
#include "guidart/report/markdown.h"
#include "guidart/report/terminal.h"
#include "guidart/store/coverage_file.h"

#include <fmt/core.h>
#include <fstream>

namespace guidart {
namespace {

ExitStatus print_bug(const Workspace& workspace, const RunResult& result, const std::string& id) {
  const auto finding = std::ranges::find(result.findings, id, &Finding::id);
  if (finding == result.findings.end()) {
    throw ToolError(ExitStatus::usage, "the latest run has no finding " + id,
                    "`guidart report` lists its findings.");
  }
  const std::string text = markdown_bug(*finding, result, workspace.hints());
  workspace.print(text, json_message({{"markdown", text}}));
  return ExitStatus::clean;
}

} // namespace

void complete_for_reports(const Workspace& workspace, Baseline& baseline, History& history,
                          RunResult& result) {
  result.illustrations = illustrate(baseline, history, result.findings);
  if (run_of_coverage(workspace.folder.coverage_file()) == result.run.stamp()) {
    result.code = std::make_shared<CodeCoverage>(load_coverage(workspace.folder.coverage_file()));
  }
}

void keep_summary(const Workspace& workspace, History& history, RunResult& result) {
  history.add_summary(result.summary());
  if (workspace.config.keep_runs > 0) {
    history.prune(workspace.config.keep_runs);
    result.earlier = history.summaries();
    result.earlier.pop_back();
  }
  history.commit();
}

void remove_reports(const Workspace& workspace) {
  for (const char* report :
       {"index.html", "junit.xml", "result.json", "lcov.info", "cobertura.xml"}) {
    fs::remove(workspace.folder.report_folder() / report);
  }
}

void write_reports(const Workspace& workspace, const RunResult& result) {
  const fs::path folder = workspace.folder.report_folder();
  remove_reports(workspace);
  write_board(result, workspace.hints(), folder);
  if (result.code) {
    write_file(folder / "lcov.info", lcov_report(result));
    write_file(folder / "cobertura.xml", cobertura_report(result));
  }
  write_file(folder / "junit.xml", junit_report(result, workspace.hints()));
  write_file(folder / "result.json", json_result(result, workspace.hints()));
}

ExitStatus present_result(const Workspace& workspace, const RunResult& result) {
  write_reports(workspace, result);
  // A shard's part would only mislead there.
  if (const char* summary = std::getenv("GITHUB_STEP_SUMMARY");
      summary != nullptr && result.run.shard.count == 1) {
    std::ofstream(summary, std::ios::app) << markdown_summary(result, workspace.hints());
  }
  const Style& style = workspace.style;
  std::string text = terminal_result(result, workspace.hints(), style);
  text += fmt::format("{} {}\n", style.strong(status_word("Report")),
                      (workspace.folder.report_folder() / "index.html").string());
  if (std::ranges::any_of(result.findings, &Finding::is_of_a_test)) {
    text +=
        fmt::format("{0} if a change is intended: `guidart review{1}`, or `guidart accept ID{1}`\n",
                    style.strong(status_word("Next")), workspace.hints().flags);
  }
  workspace.print(text, json_result(result, workspace.hints()));
  // With many shards, one may have no test.
  const bool complete =
      result.run.finished &&
      (result.count(Verdict::not_run) < result.tests.size() || result.run.shard.number > 1);
  return !result.findings.empty() ? ExitStatus::findings
         : complete               ? ExitStatus::clean
                                  : ExitStatus::cannot_test;
}

ExitStatus report_command(Workspace& workspace) {
  const std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  workspace.folder.claim();
  const std::unique_ptr<History> history = workspace.folder.open_history(*baseline);
  RunInfo& run = history->latest.value();
  run.level = workspace.options.oracle.value_or(run.level);
  RunResult result = evaluate_run(*baseline, *history, workspace.config.rules);
  complete_for_reports(workspace, *baseline, *history, result);
  return workspace.options.ids.empty()
             ? present_result(workspace, result)
             : print_bug(workspace, result, workspace.options.ids.front());
}

} // namespace guidart
