#include "guidart/cli/commands.h"
#include "guidart/report/json_report.h"
#include "guidart/report/junit.h"
#include "guidart/report/page.h"
#include "guidart/report/terminal.h"

#include <fmt/core.h>

namespace guidart {

void write_reports(const Workspace& workspace, const RunResult& result) {
  const fs::path folder = workspace.folder.report_folder();
  write_page(result, workspace.hints(), folder);
  write_file(folder / "junit.xml", junit_report(result, workspace.hints()));
  write_file(folder / "result.json", json_result(result, workspace.hints()));
}

ExitStatus present_result(const Workspace& workspace, const RunResult& result) {
  write_reports(workspace, result);
  const Style& style = workspace.style;
  std::string text = terminal_result(result, workspace.hints(), style);
  text += fmt::format("{} {}\n", style.strong(status_word("Report")),
                      (workspace.folder.report_folder() / "index.html").string());
  if (!result.findings.empty()) {
    text +=
        fmt::format("{0} if a change is intended: `guidart review{1}`, or `guidart accept ID{1}`\n",
                    style.strong(status_word("Next")), workspace.hints().flags);
  }
  workspace.print(text, json_result(result, workspace.hints()));
  const bool complete = result.run.finished && result.count(Verdict::not_run) < result.tests.size();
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
  return present_result(workspace, evaluate_run(*baseline, *history, workspace.config.rules));
}

} // namespace guidart
