#include "guidart/report/markdown.h"

#include "guidart/model/text.h"
#include "guidart/report/news.h"
#include "guidart/report/style.h"

#include <fmt/core.h>

namespace guidart {
namespace {

constexpr std::size_t most_findings_summed_up = 20;

std::string fence_for(const std::string& text, std::size_t shortest) {
  std::string fence(shortest, '`');
  while (text.find(fence) != std::string::npos) {
    fence += '`';
  }
  return fence;
}

/// Only within code is nothing taken for a tag, a link or a mention.
std::string code(const std::string& text) {
  const std::string line = one_line(text, 400);
  return fmt::format("{0} {1} {0}", fence_for(line, 1), line);
}

std::string block(const std::string& text) {
  return fmt::format("{0}text\n{1}{0}\n", fence_for(text, 3), indented(text, 0));
}

std::string commit_list(const Night& night) {
  std::string text = night.commits.empty() ? "" : "\nCommits since the last good run:\n\n";
  for (const std::string& commit : night.commits) {
    text += "- " + code(commit) + "\n";
  }
  return text;
}

} // namespace

std::string markdown_bug(const Finding& finding, const RunResult& result,
                         const CommandHints& hints) {
  std::string text =
      fmt::format("# {}\n\n- Application: {}\n- First seen: {}\n", code(headline(finding)),
                  code(result.run.build.command), code(News(result).first_seen_text(finding)));
  if (const auto toolkit = result.run.build.machine.find("toolkit");
      toolkit != result.run.build.machine.end()) {
    text += "- Toolkit: " + code(toolkit->second) + "\n";
  }
  if (finding.is_of_a_test()) {
    text += fmt::format("- Finding {}, in {}\n\n## Steps\n\n1. Start the application.\n",
                        finding.id, counted(finding.tests, "test"));
  }
  for (std::size_t i = 0; finding.is_of_a_test() && i < finding.events.size(); ++i) {
    text += fmt::format("{}. {}\n", i + 2, code(finding.events[i]));
  }
  text += "\n## What happens\n\n";
  for (const Difference& difference : finding.differences) {
    const auto [expected, actual] = excerpts(difference);
    text += fmt::format("- {}, {}: expected {}, actual {}\n", code(difference.widget),
                        difference.property, code(expected), code(actual));
  }
  if (const Reaction& reaction = finding.reaction; !reaction.detail.empty()) {
    text += block(reaction.detail + "\n" + join(reaction.backtrace, "\n") + "\n" + reaction.output);
  }
  if (const auto shown = result.illustrations.find(finding.id);
      shown != result.illustrations.end()) {
    for (const auto& [kind, picture] :
         {std::pair("expected", &shown->second.expected), {"actual", &shown->second.actual}}) {
      text += picture->width > 0
                  ? fmt::format("\n![{0}](../screens/{1}-{0}.png)\n", kind, finding.id)
                  : "";
    }
  }
  return text + commit_list(result.run.night) +
         (finding.is_of_a_test() ? "\nTo see it: " + code(hints.replay(finding)) + "\n" : "");
}

std::string markdown_summary(const RunResult& result, const CommandHints& hints) {
  const bool has_tested = result.count(Verdict::not_run) < result.tests.size();
  std::string text =
      fmt::format("## guidart: {}\n\n{}. {}.\n\n", has_tested ? verdict_text(result) : "Not tested",
                  tally_text(result), News(result).text());
  text += has_tested ? "- GUI coverage: " + coverage_text(result.coverage) + "\n" : "";
  text += result.code ? "- Code coverage: " + code_coverage_text(result) + "\n" : "";
  for (std::size_t i = 0; i < std::min(result.findings.size(), most_findings_summed_up); ++i) {
    const Finding& finding = result.findings[i];
    text += fmt::format("\n### {} {}\n\n{}", finding.id, code(headline(finding)),
                        block(finding_text(finding, hints)));
  }
  if (result.findings.size() > most_findings_summed_up) {
    text +=
        fmt::format("\nThe board has {} more.\n", result.findings.size() - most_findings_summed_up);
  }
  return text + (result.findings.empty() ? "" : commit_list(result.run.night));
}

} // namespace guidart
