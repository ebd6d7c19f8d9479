#include "guidart/report/wording.h"

#include "guidart/model/picture.h"
#include "guidart/model/text.h"
#include "guidart/oracle/state_diff.h"
#include "guidart/report/style.h"

#include <algorithm>
#include <fmt/chrono.h>

namespace guidart {
namespace {

constexpr std::size_t excerpt_length = 90;
constexpr std::size_t excerpt_lead = 25;
constexpr std::size_t most_differences = 8;
constexpr std::size_t most_frames = 8;
constexpr std::size_t most_output_lines = 10;

std::string picture_text(const Difference& difference) {
  return difference.widget + (difference.property == "pixels" ? " paints something else"
                              : difference.actual.empty()     ? " has lost its picture"
                                                              : " has another picture");
}

std::string difference_text(const Difference& difference) {
  if (difference.property == presence) {
    return fmt::format("{} is {}\n", difference.widget,
                       difference.actual == "yes" ? "new" : "gone");
  }
  if (is_picture(difference.property)) {
    return picture_text(difference) + "; the report has the pictures\n";
  }
  const auto [expected, actual] = excerpts(difference);
  return fmt::format("{}: {}\n  expected {}\n  actual   {}\n", difference.widget,
                     difference.property, expected, actual);
}

std::string evidence_text(const Reaction& reaction) {
  std::string text;
  for (std::size_t i = 0; i < std::min(reaction.backtrace.size(), most_frames); ++i) {
    text += fmt::format("  #{} {}\n", i, reaction.backtrace[i]);
  }
  std::vector<std::string> lines = split(reaction.output, '\n');
  std::erase(lines, "");
  // A sanitizer's report starts with what matters; other output ends with it.
  const bool from_start = reaction.detail.find("Sanitizer") != std::string::npos;
  const std::size_t first =
      from_start ? 0 : lines.size() - std::min(lines.size(), most_output_lines);
  for (std::size_t i = first; i < std::min(lines.size(), first + most_output_lines); ++i) {
    text += fmt::format("{}  | {}\n", i == first ? "last output:\n" : "", lines[i]);
  }
  return text;
}

} // namespace

std::string steps_text(const std::vector<std::string>& events) {
  return events.empty() ? "start" : join(events, "; ");
}

std::string headline(const Finding& finding) {
  if (!finding.is_of_a_test()) {
    return finding.reaction.detail;
  }
  const std::string step = finding.events.empty() ? "the start" : finding.events.back();
  if (finding.kind == Verdict::blocked) {
    return fmt::format("cannot {}: {}", step, finding.reaction.detail);
  }
  if (finding.differences.empty()) {
    return fmt::format("{} at {}: {}", name_of(finding.kind), step, finding.reaction.detail);
  }
  const Difference& first = finding.differences.front();
  if (is_picture(first.property)) {
    return picture_text(first);
  }
  const auto [expected, actual] = excerpts(first);
  return first.property == presence
             ? fmt::format("{} is {}", first.widget, first.actual == "yes" ? "new" : "gone")
             : fmt::format("{}: {} is {}, not {}", first.widget, first.property, actual, expected);
}

std::pair<std::string, std::string> excerpts(const Difference& difference) {
  const std::string& expected = difference.expected;
  const auto same = static_cast<std::size_t>(
      std::ranges::mismatch(expected, difference.actual).in1 - expected.begin());
  std::size_t start = same > excerpt_length - excerpt_lead ? same - excerpt_lead : 0;
  while (start > 0 && (static_cast<unsigned char>(expected[start]) & 0xc0U) == 0x80U) {
    --start;
  }
  const auto excerpt = [&](std::string_view value) {
    return fmt::format("\"{}{}\"", start > 0 ? "…" : "",
                       one_line(value.substr(start), excerpt_length));
  };
  return {excerpt(expected), excerpt(difference.actual)};
}

std::string tally_text(const RunResult& result) {
  std::vector<std::string> counts;
  for (const Verdict verdict : all_verdicts) {
    if (const std::size_t count = result.count(verdict); count > 0 || verdict == Verdict::passed) {
      counts.push_back(fmt::format("{} {}", count, replaced(name_of(verdict), "_", " ")));
    }
  }
  return counted(result.tests.size(), "test") + ": " + join(counts, ", ");
}

std::vector<std::string> launches_text(const RunInfo& run) {
  std::vector<std::pair<std::string, std::size_t>> reasons(run.launched.begin(),
                                                           run.launched.end());
  std::ranges::stable_sort(reasons, std::greater{}, [](const auto& entry) { return entry.second; });
  std::vector<std::string> lines(1);
  std::size_t launched = 0;
  for (const auto& [reason, count] : reasons) {
    lines.push_back(fmt::format(
        "{} because {}", count,
        run.build.web
            ? replaced(replaced(reason, "branches", "reused pages"), "branch", "reused page")
            : reason));
    launched += count;
  }
  lines[0] = fmt::format("{} {}, {} from a fresh start", counted(run.branched, "test"),
                         run.build.web ? "in a reused page" : "branched", launched);
  return run.branched + launched > 0 ? lines : std::vector<std::string>{};
}

std::string share_text(const Share& share) {
  return fmt::format("{} of {} ({}%)", share.covered, share.total,
                     share.total == 0 ? 100 : share.covered * 100 / share.total);
}

std::string coverage_text(const GuiCoverage& coverage) {
  std::string text = fmt::format("events {}, interactions {}", share_text(coverage.events),
                                 share_text(coverage.interactions));
  for (std::size_t length = 3; length <= coverage.sequences.size(); ++length) {
    text += fmt::format(", length {}: {}", length, share_text(coverage.sequences[length - 1]));
  }
  return text;
}

std::string code_coverage_text(const RunResult& result) {
  std::vector<std::string> parts;
  for (const auto& [name, kind] : {std::pair("lines", CodePoint::Kind::line),
                                   {"branches", CodePoint::Kind::branch},
                                   {"functions", CodePoint::Kind::function}}) {
    if (const CodeShare share = result.code ? result.code->share(kind) : CodeShare{};
        share.total > 0) {
      parts.push_back(fmt::format("{} {}", name, share_text({share.covered, share.total})));
    }
  }
  return join(parts, ", ");
}

std::string verdict_text(const RunResult& result) {
  const bool has_tested = result.count(Verdict::not_run) < result.tests.size();
  return result.findings.empty() ? (has_tested ? "No findings" : "Nothing was tested")
         : has_tested            ? counted(result.findings.size(), "finding")
                                 : "Not tested: " + one_line(headline(result.findings.back()), 200);
}

std::string time_text(std::int64_t time) {
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(time));
}

std::string finding_text(const Finding& finding, const CommandHints& hints) {
  if (!finding.is_of_a_test()) {
    return finding.reaction.detail + "\n" + evidence_text(finding.reaction);
  }
  std::string text = finding.events.empty() ? "at the start\n" : "";
  for (std::size_t i = 0; i < finding.events.size(); ++i) {
    text += fmt::format("{}. {}\n", i + 1, finding.events[i]);
  }
  for (std::size_t i = 0; i < std::min(finding.differences.size(), most_differences); ++i) {
    text += difference_text(finding.differences[i]);
  }
  if (finding.differences.size() > most_differences) {
    text += fmt::format("and {} more\n", finding.differences.size() - most_differences);
  }
  if (!finding.reaction.detail.empty()) {
    text += (finding.kind == Verdict::blocked ? "the last step cannot be performed: " : "") +
            finding.reaction.detail + "\n";
  }
  return text + evidence_text(finding.reaction) + "replay: " + hints.replay(finding) + "\n";
}

} // namespace guidart
