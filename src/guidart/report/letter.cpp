#include "guidart/report/letter.h"

#include "embedded/letter.mustache.h"
#include "guidart/model/text.h"
#include "guidart/report/news.h"
#include "guidart/report/style.h"

#include <fmt/core.h>
#include <kainjow/mustache.hpp>

namespace guidart {
namespace {

constexpr std::size_t most_findings_mailed = 10;

using Entries = std::vector<std::pair<std::string, std::string>>;

Entries facts_of(const RunResult& result, const CommandHints& hints) {
  const News news(result);
  const auto [advice, command] = news.advice(hints);
  Entries facts{{"Application", result.run.build.command},
                {"Commit", result.run.night.title},
                {"Since the last run", news.text()},
                {"Tests", tally_text(result)},
                {"GUI coverage", result.tests.empty() ? "" : coverage_text(result.coverage)},
                {"Code coverage", code_coverage_text(result)},
                {"What to do next", advice + " " + command}};
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  return facts;
}

Entries parts_of(const RunResult& result, const CommandHints& hints) {
  Entries parts;
  if (!result.findings.empty() && !result.run.night.commits.empty()) {
    parts.emplace_back("Commits since the last good run", join(result.run.night.commits, "\n"));
  }
  for (std::size_t i = 0; i < std::min(result.findings.size(), most_findings_mailed); ++i) {
    parts.emplace_back("Finding " + result.findings[i].id, finding_text(result.findings[i], hints));
  }
  if (result.findings.size() > most_findings_mailed) {
    parts.emplace_back("More", fmt::format("The board has {} more.",
                                           result.findings.size() - most_findings_mailed));
  }
  std::vector<std::string> notes = result.notes;
  for (const auto& [reason, count] : result.run.left_out) {
    notes.push_back(fmt::format("not run: {} {}", counted(count, "test"), reason));
  }
  if (!notes.empty()) {
    parts.emplace_back("Notes", join(notes, "\n"));
  }
  return parts;
}

} // namespace

Letter letter_about(const RunResult& result, const CommandHints& hints, const std::string& board) {
  namespace mustache = kainjow::mustache;
  const std::string verdict = verdict_text(result);
  const bool names_a_finding = !result.findings.empty() && result.findings.front().is_of_a_test();
  Letter letter{
      one_line(fmt::format("guidart: {}{} [{}]", verdict,
                           names_a_finding ? ": " + one_line(headline(result.findings.front()), 100)
                                           : "",
                           one_line(result.run.build.command, 60)),
               300),
      verdict + "\n\n"};
  mustache::list facts;
  for (const auto& [name, text] : facts_of(result, hints)) {
    letter.text += fmt::format("{}: {}\n", name, one_line(text, 400));
    facts.emplace_back(mustache::object{{"name", name}, {"text", one_line(text, 400)}});
  }
  letter.text += board.empty() ? "" : "Board: " + board + "\n";
  mustache::list parts;
  for (const auto& [title, text] : parts_of(result, hints)) {
    letter.text += "\n" + title + "\n" + indented(text, 2);
    parts.emplace_back(mustache::object{{"title", title}, {"text", indented(text, 0)}});
  }
  letter.html =
      mustache::mustache(embedded::letter_mustache)
          .render(mustache::object{{"verdict", verdict},
                                   {"colour", result.findings.empty() ? "#116329" : "#b3202b"},
                                   {"facts", facts},
                                   {"has_board", !board.empty()},
                                   {"board", board},
                                   {"parts", parts}});
  return letter;
}

} // namespace guidart
