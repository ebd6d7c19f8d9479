#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/report/json_report.h"
#include "guidart/run/acceptance.h"
#include "guidart/run/candidate.h"
#include "guidart/run/recording.h"
#include "guidart/run/run_notes.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

bool is_failure(const Finding& finding) {
  return finding.kind == Verdict::crashed || finding.kind == Verdict::hung;
}

std::vector<Finding> chosen_findings(const Options& options, const std::vector<Finding>& findings) {
  std::vector<Finding> chosen;
  if (options.all) {
    std::ranges::remove_copy_if(findings, std::back_inserter(chosen), is_failure);
  }
  for (const std::string& id : options.ids) {
    const auto found = std::ranges::find(findings, id, &Finding::id);
    if (found == findings.end()) {
      throw ToolError(ExitStatus::usage, "the latest run has no finding " + id,
                      "`guidart report` lists its findings.");
    }
    if (!found->is_of_a_test()) {
      throw ToolError(ExitStatus::usage,
                      "finding " + id + " is no change to accept: " + headline(*found),
                      "Mend that, and run again.");
    }
    if (found->symptoms.empty()) {
      throw ToolError(ExitStatus::usage,
                      "finding " + id + " is in a new event, which has no baseline to change",
                      "Fix it, add the event to `avoid`, or make it a known problem with `guidart "
                      "record --missing`.");
    }
    chosen.push_back(*found);
  }
  return chosen;
}

} // namespace

bool record_if_at_hand(Workspace& workspace, const BuildFacts& build) {
  std::optional<Application> application;
  try {
    application.emplace(workspace.application(build));
  } catch (const ToolError&) {
    return false;
  }
  Reaction reaction;
  application->pool->pin(build.offscreen, {});
  if (examine(application->subject, reaction).files != build.files || !reaction.running()) {
    return false;
  }
  record_missing(workspace.folder, application->subject, workspace.budget, workspace.progress);
  return true;
}

Folder source_of_run(const Workspace& workspace) {
  return Folder(workspace.options.from.empty() ? workspace.folder.path() : workspace.options.from);
}

void accept_and_follow_up(Workspace& workspace, History& history,
                          const std::vector<Finding>& findings) {
  const std::size_t stale =
      findings.empty() ? 0 : accept_findings(workspace.folder, history, findings);
  std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  RunResult result = evaluate_run(*baseline, history, workspace.config.rules);
  if (workspace.options.from.empty()) {
    complete_for_reports(workspace, *baseline, history, result);
    write_reports(workspace, result);
  }
  baseline.reset();
  std::string text;
  std::map<std::string, std::vector<std::string>> ids{{"accepted", {}}, {"open", {}}};
  for (const auto& [word, list] :
       {std::pair("Accepted", &findings), {"Still open", &result.findings}}) {
    for (const Finding& finding : *list) {
      ids[list == &findings ? "accepted" : "open"].push_back(finding.id);
      text += fmt::format("{} {} {}\n", workspace.style.strong(status_word(word)), finding.id,
                          one_line(headline(finding), 300));
    }
  }
  workspace.print(text.empty() ? "The latest run has no findings.\n" : text, json_message({}, ids));

  if (std::ranges::none_of(result.findings, &Finding::is_of_a_test) &&
      take_candidate(workspace.folder, source_of_run(workspace), result.run)) {
    fmt::print(stderr, "{} the tests that the nightly cycle had recorded for this build\n",
               status_word("Took"));
    return;
  }
  const bool lacks_tests = stale > 0 || !new_events(result.model, result.run.layout).empty();
  // Recording from a build with an open finding would make its fault the expected state of new
  // tests.
  const bool may_record = result.findings.empty() && !workspace.options.no_record;
  if (!findings.empty() && lacks_tests &&
      !(may_record && record_if_at_hand(workspace, result.run.build))) {
    fmt::print(stderr,
               "{} new, blocked and unrun tests are still to be recorded from a good build: "
               "`guidart record --missing APP{}`\n",
               status_word("Next"), workspace.hints().flags);
  }
}

ExitStatus accept_command(Workspace& workspace) {
  if (workspace.options.ids.empty() && !workspace.options.all) {
    throw ToolError(ExitStatus::usage, "no finding was named",
                    "Give their ids, or --all. `guidart report` lists them.");
  }
  std::ignore = workspace.folder.open_baseline();
  workspace.folder.claim();
  const std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  const std::unique_ptr<History> history = source_of_run(workspace).open_history(*baseline);
  const RunResult result = evaluate_run(*baseline, *history, workspace.config.rules);
  accept_and_follow_up(workspace, *history, chosen_findings(workspace.options, result.findings));
  return ExitStatus::clean;
}

} // namespace guidart
