#include "guidart/report/news.h"

#include "guidart/model/text.h"
#include "guidart/run/run_notes.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace guidart {
namespace {

bool shows(const std::vector<Finding>& findings, const Finding& finding) {
  return std::ranges::count(findings, finding.id, &Finding::id) > 0;
}

std::size_t tests_that_were(const RunSummary& run, Verdict verdict) {
  const auto count = run.verdicts.find(name_of(verdict));
  return count != run.verdicts.end() ? count->second : 0;
}

/// A run that left tests out says nothing by not showing a finding, unless it showed none at all.
bool rules_out(const RunSummary& run, const Finding& finding) {
  return !shows(run.findings, finding) && (run.is_good_night() || !finding.is_of_a_test() ||
                                           (tests_that_were(run, Verdict::passed) > 0 &&
                                            tests_that_were(run, Verdict::not_run) == 0));
}

} // namespace

News::News(const RunResult& result) : result_(result) {
  std::set<Key> passed;
  for (const TestResult& test : result.earlier.empty() ? std::vector<TestResult>{} : result.tests) {
    if (test.verdict == Verdict::passed) {
      passed.insert(test.test.id());
    }
  }
  // A night whose build failed knows nothing of the findings before it.
  for (const RunSummary& run : std::views::reverse(result.earlier)) {
    std::ranges::copy_if(run.findings, std::back_inserter(gone_), [&](const Finding& finding) {
      return !shows(result.findings, finding) && !shows(gone_, finding) &&
             (finding.is_of_a_test() ? passed.contains(finding.test)
                                     : !result.run.night.commit.empty());
    });
    if (run.events_covered >= 0 || run.night.commit.empty()) {
      break;
    }
  }
}

const RunSummary* News::first_seen(const Finding& finding) const {
  const RunSummary* first = nullptr;
  for (const RunSummary& run : std::views::reverse(result_.earlier)) {
    if (rules_out(run, finding)) {
      break;
    }
    first = shows(run.findings, finding) ? &run : first;
  }
  return first;
}

std::string News::first_seen_text(const Finding& finding) const {
  const RunSummary* first = first_seen(finding);
  const std::string& commit = (first != nullptr ? first->night : result_.run.night).title;
  return (first != nullptr ? "on " + time_text(first->started) : "in this run") +
         (commit.empty() ? "" : ", at commit " + one_line(commit, 200));
}

std::string News::text() const {
  const auto fresh = static_cast<std::size_t>(std::ranges::count_if(
      result_.findings, [this](const Finding& finding) { return first_seen(finding) == nullptr; }));
  std::vector<std::string> parts;
  for (const auto& [count, word] : {std::pair(fresh, "new"),
                                    {result_.findings.size() - fresh, "as before"},
                                    {gone_.size(), "gone"}}) {
    if (count > 0) {
      parts.push_back(fmt::format("{} {}", counted(count, "finding"), word));
    }
  }
  return result_.earlier.empty() ? "This is the first run"
         : parts.empty()         ? "Nothing has changed"
                                 : join(parts, ", ");
}

std::pair<std::string, std::string> News::advice(const CommandHints& hints) const {
  const std::vector<Finding>& findings = result_.findings;
  if (!std::ranges::all_of(findings, &Finding::is_of_a_test)) {
    return {"Mend what has failed in the nightly cycle. Its output is with the finding.", ""};
  }
  if (!findings.empty()) {
    return {"Fix each fault, or accept a change that was intended:",
            "guidart review" + hints.flags};
  }
  if (!new_events(result_.model, result_.run.layout).empty()) {
    return {
        "There are new events, which have no tests yet:",
        (result_.run.night.commit.empty() ? "guidart record --missing" : "guidart accept --all") +
            hints.flags};
  }
  return {result_.count(Verdict::not_run) < result_.tests.size() ? "Nothing."
                                                                 : "See why no test ran.",
          ""};
}

} // namespace guidart
