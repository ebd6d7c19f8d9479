#include "guidart/report/terminal.h"

#include "guidart/model/held_back.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace guidart {
namespace {

constexpr std::size_t margin = 11;
constexpr std::size_t most_findings = 20;
constexpr std::size_t most_remarks = 10;
constexpr std::size_t most_examples = 3;

std::string line(const std::string& painted_word, const std::string& text) {
  return painted_word + " " + one_line(text, 400) + "\n";
}

std::string upper(std::string word) {
  std::ranges::transform(word, word.begin(),
                         [](unsigned char letter) { return std::toupper(letter); });
  return word;
}

std::string capped_lines(const std::string& painted_word, const std::vector<std::string>& texts) {
  std::string result;
  for (std::size_t i = 0; i < std::min(texts.size(), most_remarks); ++i) {
    result += line(painted_word, texts[i]);
  }
  return texts.size() > most_remarks
             ? result + line(painted_word, fmt::format("and {} more", texts.size() - most_remarks))
             : result;
}

std::vector<std::string> texts_of(const std::vector<Remark>& remarks) {
  std::vector<std::string> texts;
  texts.reserve(remarks.size());
  for (const Remark& remark : remarks) {
    texts.push_back(steps_text(remark.events) + ": " + remark.text);
  }
  return texts;
}

std::string unexplored_text(const GuiModel& model, const Style& style) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Unexplored& entry : model.unexplored) {
    by_reason[entry.reason].push_back(entry.what);
  }
  std::string text;
  for (auto& [reason, names] : by_reason) {
    const std::size_t count = names.size();
    names.resize(std::min(count, most_examples));
    text += line(style.notable(status_word("Unexplored")), fmt::format("{}: {}", count, reason));
    text += indented(join(names, "; ") + (count > most_examples ? "; …" : ""), margin + 2);
  }
  return text;
}

} // namespace

std::string terminal_finding(const Finding& finding, const CommandHints& hints,
                             const Style& style) {
  if (!finding.is_of_a_test()) {
    return fmt::format("\n{} {}\n{}", style.bad(status_word("FAILED")), style.strong(finding.id),
                       indented(finding_text(finding, hints), margin));
  }
  return fmt::format("\n{} {} in {}\n{}", style.bad(status_word(upper(name_of(finding.kind)))),
                     style.strong(finding.id), counted(finding.tests, "test"),
                     indented(finding_text(finding, hints), margin));
}

std::string terminal_result(const RunResult& result, const CommandHints& hints,
                            const Style& style) {
  std::string text;
  for (std::size_t i = 0; i < result.findings.size(); ++i) {
    const Finding& finding = result.findings[i];
    text += i < most_findings ? terminal_finding(finding, hints, style)
                              : (i == most_findings ? "\n" : "") +
                                    line(style.bad(status_word(finding.id)), headline(finding));
  }
  text += "\n" + capped_lines(style.notable(status_word("Flaky")), texts_of(result.flaky));
  text += terminal_problems(result.model, style);
  text += capped_lines(style.strong(status_word("Note")), result.notes);
  if (result.masked() > 0) {
    text += line(style.strong(status_word("Masked")),
                 fmt::format("parts of {} differ between launches of the good build",
                             counted(result.masked(), "value")));
  }
  if (!result.model.unexplored.empty()) {
    text +=
        line(style.strong(status_word("Unexplored")),
             fmt::format("{}, each with its reason in the report", result.model.unexplored.size()));
  }
  for (const auto& [reason, count] : result.run.left_out) {
    text += line(style.notable(status_word("Not run")), counted(count, "test") + " " + reason);
  }
  for (bool first = true; const std::string& part : launches_text(result.run)) {
    text += std::exchange(first, false) ? line(style.strong(status_word("Ran")), part)
                                        : indented(one_line(part, 400), margin + 2);
  }
  text += line(style.strong(status_word("Coverage")), coverage_text(result.coverage));
  if (result.code) {
    text += line(style.strong(status_word("Code")), code_coverage_text(result));
  }
  text +=
      capped_lines(style.notable(status_word("Commit")),
                   result.findings.empty() ? std::vector<std::string>{} : result.run.night.commits);
  const std::string word = status_word("Summary");
  return text + line(result.findings.empty() ? style.good(word) : style.bad(word),
                     fmt::format(
                         "{}. {}; {} infeasible ({})",
                         result.findings.empty() ? "no findings"
                                                 : counted(result.findings.size(), "finding"),
                         tally_text(result), result.infeasible, duration_text(result.run.seconds)));
}

std::string terminal_problems(const GuiModel& model, const Style& style) {
  std::vector<std::string> texts;
  texts.reserve(model.problems.size());
  for (const KnownProblem& problem : model.problems) {
    texts.push_back(fmt::format("the good build fails at {}: {}",
                                steps_text(model.names_of(problem.events)),
                                problem.reaction.detail));
  }
  return capped_lines(style.notable(status_word("Known")), texts);
}

std::string terminal_model(const GuiModel& model, const Style& style) {
  std::string text;
  for (const Event& closing : model.events()) {
    if (closing.action == "close" && closing.use != Use::written) {
      const auto events =
          static_cast<std::size_t>(std::ranges::count_if(model.events(), [&](const Event& event) {
            return event.window == closing.window && event.setup == closing.setup;
          }));
      std::vector<Key> way(closing.setup != 0 ? 1 : 0, closing.setup);
      way.insert(way.end(), closing.via.begin(), closing.via.end());
      text += line(style.strong(status_word("Window")),
                   fmt::format("{} ({}){}", model.catalog.path_of(closing.window),
                               counted(events, "event"),
                               way.empty() ? "" : ": " + steps_text(model.names_of(way))));
    }
  }
  HeldBack held;
  for (const Placed& placed : model.catalog.widgets()) {
    held.add(*placed.widget);
  }
  return text + unexplored_text(model, style) + terminal_problems(model, style) +
         capped_lines(style.strong(status_word("Note")), held.notes());
}

std::string terminal_plan(const std::vector<SuitePart>& parts, const GuiCoverage& coverage,
                          double seconds_per_test, const Style& style) {
  const auto row = [&](const std::string& name, const std::string& existing, Count chosen) {
    return fmt::format("{:<26}{:>16}{:>10}{:>14}\n", name, existing, chosen,
                       duration_text(static_cast<double>(chosen) * seconds_per_test));
  };
  std::string text =
      style.strong(fmt::format("{:<26}{:>16}{:>10}{:>14}", "", "exist", "chosen", "time to run")) +
      "\n";
  Count total = 0;
  for (const SuitePart& part : parts) {
    text += row(part.name, to_string(part.existing), part.chosen);
    total += part.chosen;
  }
  return text + row("total", "", total) + "\nCoverage: " + coverage_text(coverage) + "\n";
}

} // namespace guidart
