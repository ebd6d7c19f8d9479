#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/oracle/grouping.h"
#include "guidart/report/json_report.h"
#include "guidart/report/pictures.h"
#include "guidart/report/terminal.h"
#include "guidart/report/viewer.h"
#include "guidart/rip/navigator.h"
#include "guidart/run/comparison.h"
#include "guidart/run/platform.h"
#include "guidart/run/replayer.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t shortest_id = 4;

/// Prints each step as it is taken, and shows or saves its picture.
class StepDisplay {
public:
  explicit StepDisplay(const Workspace& workspace) : workspace_(workspace) {
    if (workspace.options.headed) {
      viewer_.emplace();
    }
  }

  void show(Driver& driver, const std::string& name, bool as_expected, bool is_last) {
    const Style& style = workspace_.style;
    const std::string word = status_word(as_expected ? "same" : "DIFFERS");
    workspace_.print(
        fmt::format("{} {}. {}\n", as_expected ? style.good(word) : style.bad(word), steps_, name),
        "");
    if (const fs::path& folder = workspace_.options.pictures; !folder.empty()) {
      write_file(folder / fmt::format("step-{}.png", steps_), to_png(cropped(driver.picture())));
    }
    if (viewer_) {
      const bool stays = is_last && isatty(STDOUT_FILENO) != 0;
      viewer_->show(cropped(driver.picture()),
                    fmt::format("{}. {}{}", steps_, name, stays ? " (press a key to close)" : ""),
                    stays ? 1h : 1500ms);
    }
    ++steps_;
  }

private:
  const Workspace& workspace_;
  std::optional<Viewer> viewer_;
  std::size_t steps_ = 0;
};

std::unique_ptr<History> latest_run(const Folder& folder, const Baseline& baseline) {
  auto history = fs::exists(folder.history_file())
                     ? std::make_unique<History>(folder.history_file(), Database::Access::read)
                     : nullptr;
  return history != nullptr && history->latest && history->latest->lineage == baseline.info.lineage
             ? std::move(history)
             : nullptr;
}

/// An event that is new in the run has a test with no trace.
RecordedTest find_test(const Workspace& workspace, Baseline& baseline, History* history) {
  std::string wanted = workspace.options.ids.at(0);
  std::vector<RecordedTest> tests = baseline.tests();
  if (history != nullptr) {
    for (const Finding& finding :
         evaluate_run(baseline, *history, workspace.config.rules).findings) {
      wanted = finding.id == wanted ? to_hex(finding.test) : wanted;
    }
    for (const Event& event : history->latest.value().layout.extended.events()) {
      if (baseline.model.find(event.id) == nullptr) {
        tests.push_back({TestCase{{event.id}}});
      }
    }
  }
  std::erase_if(tests, [&](const RecordedTest& recorded) {
    return !to_hex(recorded.test.id()).starts_with(wanted);
  });
  if (tests.size() != 1 || wanted.size() < shortest_id) {
    throw ToolError(
        ExitStatus::usage,
        (tests.empty() ? "there is no test or finding " : "more than one test starts with ") +
            wanted,
        "Each finding's report has the command that replays it, and junit.xml has every test's "
        "id.");
  }
  return tests.front();
}

ExitStatus replay_unrecorded(const Workspace& workspace, const Subject& subject,
                             const GuiModel& model, const Aliases& aliases, const TestCase& test) {
  Reaction reaction;
  std::vector<std::string> names;
  subject.pool.with_driver([&](Driver& driver) {
    const Journey journey = travel(driver, model, test.events, aliases);
    names = model.names_of(events_of(journey.trace, journey.trace.size()));
    reaction = journey.reaction;
    StepDisplay(workspace).show(driver, steps_text(names), !reaction.failed(), true);
  });
  workspace.print(indented("This test has no baseline. " + reaction.detail + "\n" +
                               join(reaction.backtrace, "\n") + "\n" + reaction.output,
                           11),
                  json_message({{"detail", reaction.detail}}, {{"events", names}}));
  return reaction.failed() ? ExitStatus::findings : ExitStatus::clean;
}

} // namespace

ExitStatus replay_command(Workspace& workspace) {
  const std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  const std::unique_ptr<History> history = latest_run(workspace.folder, *baseline);
  const RecordedTest recorded = find_test(workspace, *baseline, history.get());
  RunResult result{.run = history != nullptr ? history->latest.value()
                                             : RunInfo{.build = baseline->info.build},
                   .model = baseline->model};
  RunInfo& run = result.run;
  const bool is_named =
      !workspace.options.app.empty() || (history == nullptr && !workspace.config.command.empty());
  const Application application =
      is_named ? workspace.application(workspace.options.app) : workspace.application(run.build);
  pin_platform(application.subject, baseline->info);
  if (!recorded.feasible()) {
    const GuiModel& model =
        run.layout.extended.events().empty() ? baseline->model : run.layout.extended;
    return replay_unrecorded(workspace, application.subject, model, run.layout.aliases,
                             recorded.test);
  }

  StepDisplay display(workspace);
  Reaction ignored;
  run.build = examine(application.subject, ignored);
  run.level = workspace.options.oracle.value_or(workspace.config.oracle);
  const Comparison comparison(*baseline, run, workspace.config.rules, {});
  std::vector<Symptom> symptoms;
  application.pool->with_driver([&](Driver& driver) {
    replay_test(
        driver, *baseline, run.layout, recorded, 1, [&](const Replay& replay, const Scene&) {
          const std::size_t step = replay.observation.trace.size() - 1;
          symptoms = comparison.symptoms(recorded, replay.observation, replay.states);
          std::erase_if(symptoms, [](const Symptom& symptom) {
            return !symptom.counts() || symptom.kind == Verdict::flaky;
          });
          display.show(driver,
                       recorded.trace[step].event == 0
                           ? "start"
                           : baseline->model.at(recorded.trace[step].event).name,
                       symptoms.empty() || symptoms.back().step != step,
                       step + 1 == recorded.trace.size() || !replay.observation.reaction.running());
        });
  });

  Grouping grouping(baseline->model);
  grouping.add(recorded, symptoms);
  result.findings = grouping.findings();
  result.tests = {
      {recorded.test, result.findings.empty() ? Verdict::passed : result.findings.front().kind}};
  if (recorded.test.events.empty() && result.findings.empty()) {
    run.start_on_display = start_on_display(application.subject, baseline->info);
    result.add_failure_on_display();
  }
  std::string text;
  for (const Finding& finding : result.findings) {
    text += terminal_finding(finding, workspace.hints(), workspace.style);
  }
  workspace.print(text, json_result(result, workspace.hints()));
  return result.findings.empty() ? ExitStatus::clean : ExitStatus::findings;
}

} // namespace guidart
