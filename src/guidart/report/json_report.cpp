#include "guidart/report/json_report.h"

#include "guidart/report/json_text.h"
#include "guidart/run/run_notes.h"

namespace guidart {
namespace {

/// A count past 64 bits is written as a string of digits.
Json number(Count count) {
  return count <= std::numeric_limits<std::uint64_t>::max()
             ? Json(static_cast<std::uint64_t>(count))
             : Json(to_string(count));
}

Json json_of(const Share& share) {
  return {{"covered", number(share.covered)}, {"total", number(share.total)}};
}
Json json_of(const Remark& remark) { return {{"events", remark.events}, {"detail", remark.text}}; }
Json json_of(const Unexplored& entry) { return {{"what", entry.what}, {"reason", entry.reason}}; }
Json json_of(const Mask& mask) {
  return {{"widget", mask.path}, {"property", mask.property}, {"pattern", mask.pattern()}};
}
Json json_of(const Difference& difference) {
  return {{"widget", difference.widget},
          {"property", difference.property},
          {"expected", difference.expected},
          {"actual", difference.actual}};
}

template <typename Value> Json array_of(const std::vector<Value>& values) {
  Json list = Json::array();
  for (const Value& value : values) {
    list.push_back(json_of(value));
  }
  return list;
}

Json json_of(const GuiCoverage& coverage) {
  return {{"events", json_of(coverage.events)},
          {"interactions", json_of(coverage.interactions)},
          {"sequences", array_of(coverage.sequences)}};
}

Json json_of(const Finding& finding, const CommandHints& hints) {
  Json object{{"id", finding.id},
              {"kind", name_of(finding.kind)},
              {"events", finding.events},
              {"tests", finding.tests},
              {"differences", array_of(finding.differences)},
              {"summary", headline(finding)}};
  if (finding.is_of_a_test()) {
    object.update({{"test", test_label(finding.test)}, {"replay", hints.replay(finding)}});
  }
  if (const Reaction& reaction = finding.reaction; finding.kind != Verdict::changed) {
    object.update({{"detail", reaction.detail},
                   {"signal", reaction.signal},
                   {"output", reaction.output},
                   {"backtrace", reaction.backtrace}});
  }
  return object;
}

Json problems_of(const GuiModel& model) {
  Json list = Json::array();
  for (const KnownProblem& problem : model.problems) {
    list.push_back(json_of(Remark{model.names_of(problem.events), problem.reaction.detail}));
  }
  return list;
}

Json counts_of(const GuiModel& model) {
  return {{"windows", model.window_count()},
          {"widgets", model.catalog.widgets().size()},
          {"events", model.events().size()},
          {"unexplored", array_of(model.unexplored)},
          {"known_problems", problems_of(model)}};
}

} // namespace

std::string json_result(const RunResult& result, const CommandHints& hints) {
  Json tests{{"total", result.tests.size()}};
  for (const Verdict verdict : all_verdicts) {
    tests[name_of(verdict)] = result.count(verdict);
  }
  Json findings = Json::array();
  for (const Finding& finding : result.findings) {
    findings.push_back(json_of(finding, hints));
  }
  Json coverage = json_of(result.coverage);
  for (const auto& [name, kind] : {std::pair("lines", CodePoint::Kind::line),
                                   {"branches", CodePoint::Kind::branch},
                                   {"functions", CodePoint::Kind::function}}) {
    if (result.code) {
      const CodeShare share = result.code->share(kind);
      coverage[name] = json_of(Share{share.covered, share.total});
    }
  }
  return to_text({{"tests", tests},
                  {"findings", findings},
                  {"infeasible", result.infeasible},
                  {"masked", result.masked()},
                  {"seconds", result.run.seconds},
                  {"left_out", result.run.left_out},
                  {"branched", result.run.branched},
                  {"fresh", result.run.launched},
                  {"notes", result.notes},
                  {"new_events", new_events(result.model, result.run.layout)},
                  {"known_problems", problems_of(result.model)},
                  {"flaky", array_of(result.flaky)},
                  {"masks", array_of(result.masks)},
                  {"commit", result.run.night.commit},
                  {"commits", result.run.night.commits},
                  {"coverage", coverage}});
}

std::string json_model(const GuiModel& model) { return to_text(counts_of(model)); }

std::string json_baseline(Baseline& baseline) {
  const std::vector<RecordedTest> tests = baseline.tests();
  const auto feasible =
      static_cast<std::size_t>(std::ranges::count_if(tests, &RecordedTest::feasible));
  Json object{{"tests", feasible},
              {"infeasible", tests.size() - feasible},
              {"unrecorded", baseline.info.unrecorded},
              {"masks", array_of(baseline.info.masks)}};
  object.update(counts_of(baseline.model));
  return to_text(object);
}

std::string json_plan(const std::vector<SuitePart>& parts, const GuiCoverage& coverage,
                      double seconds_per_test) {
  Json list = Json::array();
  Count total = 0;
  for (const SuitePart& part : parts) {
    list.push_back({{"name", part.name},
                    {"length", part.length},
                    {"exist", number(part.existing)},
                    {"chosen", number(part.chosen)}});
    total += part.chosen;
  }
  return to_text({{"parts", list},
                  {"tests", number(total)},
                  {"seconds", static_cast<double>(total) * seconds_per_test},
                  {"coverage", json_of(coverage)}});
}

std::string json_message(const std::map<std::string, std::string>& texts,
                         const std::map<std::string, std::vector<std::string>>& lists) {
  Json object(texts);
  object.update(Json(lists));
  return to_text(object);
}

} // namespace guidart
