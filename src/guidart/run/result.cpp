#include "guidart/run/result.h"

#include "guidart/model/picture.h"
#include "guidart/model/text.h"
#include "guidart/oracle/grouping.h"
#include "guidart/run/comparison.h"
#include "guidart/run/run_notes.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

std::string describe(const Symptom& symptom) {
  const Difference& difference = symptom.edit.difference;
  return difference.property.empty()
             ? symptom.reaction.detail
             : fmt::format("{}: {} was \"{}\" for \"{}\"", difference.widget, difference.property,
                           one_line(difference.actual), one_line(difference.expected));
}

/// Crashes and hangs of events that have no baseline yet.
void add_new_problems(const GuiModel& baseline, const GuiModel& extended,
                      std::vector<Finding>& findings) {
  for (const KnownProblem& problem : extended.problems) {
    if (!problem.events.empty() && baseline.find(problem.events.back()) == nullptr) {
      const Key id = key_of("new", problem.events.back(),
                            problem.reaction.ending == Ending::hung ? "" : problem.reaction.detail);
      findings.insert(
          findings.begin(),
          {.id = to_hex(id, 6),
           .kind = problem.reaction.ending == Ending::hung ? Verdict::hung : Verdict::crashed,
           .test = TestCase{{problem.events.back()}}.id(),
           .events = extended.names_of(problem.events),
           .tests = 1,
           .reaction = problem.reaction});
    }
  }
}

class Evaluation {
public:
  Evaluation(Baseline& baseline, History& history, const std::vector<IgnoreRule>& rules)
      : baseline_(baseline), history_(history), rules_(rules),
        result_{
            .run = history.latest.value(), .model = baseline.model, .masks = baseline.info.masks},
        comparison_(baseline, result_.run, rules,
                    [&history](Key hash) { return history.find_state(hash); }),
        grouping_(baseline.model) {}

  RunResult run() {
    const auto observations = history_.observations();
    std::vector<TestCase> ran;
    std::size_t stale = 0;
    for (const RecordedTest& recorded : baseline_.tests()) {
      stale += recorded.stale ? 1 : 0;
      if (!recorded.feasible()) {
        ++result_.infeasible;
        continue;
      }
      result_.tests.push_back({recorded.test});
      symptoms_by_test_.emplace_back();
      if (const auto observed = observations.find(recorded.test.id());
          observed != observations.end() && observed->second.is_of(recorded)) {
        result_.tests.back().verdict = judge(recorded, observed->second);
        ran.push_back(recorded.test);
      }
    }
    result_.findings = grouping_.findings();
    add_new_problems(baseline_.model, result_.run.layout.extended, result_.findings);
    link_tests_to_findings();
    gather_pictures();
    result_.add_failure_on_display();
    std::ranges::copy(result_.run.night.failures, std::back_inserter(result_.findings));
    result_.earlier = history_.summaries();
    if (!result_.earlier.empty() && result_.earlier.back().started == result_.run.started &&
        result_.earlier.back().seconds == result_.run.seconds) {
      result_.earlier.pop_back();
    }
    result_.coverage = measure_coverage(baseline_.model, ran);
    std::ranges::copy(notes_on_run(baseline_, result_.run, stale, !result_.findings.empty()),
                      std::back_inserter(result_.notes));
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      if (!used_rules_.contains(i)) {
        result_.notes.push_back("the ignore rule at " + rules_[i].origin +
                                " matched nothing in this run");
      }
    }
    return std::move(result_);
  }

private:
  Verdict judge(const RecordedTest& recorded, const Observation& observation) {
    Verdict verdict = Verdict::passed;
    std::vector<Symptom> counting;
    for (Symptom& symptom : comparison_.symptoms(recorded, observation)) {
      if (symptom.edit.rule) {
        used_rules_.insert(*symptom.edit.rule);
      } else if (!symptom.edit.note.empty()) {
        if (remarked_.insert(symptom.id).second) {
          result_.notes.push_back(symptom.edit.note);
        }
      } else if (symptom.kind == Verdict::flaky || result_.run.flaky.contains(symptom.id)) {
        verdict = std::max(verdict, Verdict::flaky);
        if (remarked_.insert(symptom.id).second) {
          result_.flaky.push_back(
              {baseline_.model.names_of(events_of(recorded.trace, symptom.step)),
               describe(symptom)});
        }
      } else {
        verdict = std::max(verdict, symptom.kind);
        symptoms_by_test_.back().push_back(symptom.id);
        counting.push_back(std::move(symptom));
      }
    }
    if (!counting.empty()) {
      grouping_.add(recorded, counting);
    }
    return verdict;
  }

  void gather_pictures() {
    for (const Finding& finding : result_.findings) {
      for (const Difference& difference : finding.differences) {
        for (const std::string& name : {difference.expected, difference.actual}) {
          if (is_picture(difference.property)) {
            const std::string packed = history_.picture(name);
            result_.pictures[name] = packed.empty() ? baseline_.picture(name) : packed;
          }
        }
      }
    }
  }

  void link_tests_to_findings() {
    std::unordered_map<Key, std::size_t> finding_of;
    for (std::size_t i = 0; i < result_.findings.size(); ++i) {
      for (const Key symptom : result_.findings[i].symptoms) {
        finding_of[symptom] = i;
      }
    }
    for (std::size_t i = 0; i < result_.tests.size(); ++i) {
      std::set<std::size_t> shown;
      for (const Key symptom : symptoms_by_test_[i]) {
        shown.insert(finding_of.at(symptom));
      }
      result_.tests[i].findings.assign(shown.begin(), shown.end());
    }
  }

  Baseline& baseline_;
  History& history_;
  const std::vector<IgnoreRule>& rules_;
  RunResult result_;
  Comparison comparison_;
  Grouping grouping_;
  std::vector<std::vector<Key>> symptoms_by_test_;
  std::set<std::size_t> used_rules_;
  std::set<Key> remarked_;
};

} // namespace

std::size_t RunResult::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(tests, verdict, &TestResult::verdict));
}

void RunResult::add_failure_on_display() {
  Reaction reaction = run.start_on_display;
  if (reaction.running()) {
    return;
  }
  const Verdict kind = reaction.ending == Ending::hung ? Verdict::hung : Verdict::crashed;
  reaction.detail += ", when it is started on an X display";
  if (!tests.empty() && tests[0].test.events.empty()) {
    tests[0].verdict = kind;
    tests[0].findings.insert(tests[0].findings.begin(), findings.size());
  }
  findings.push_back({.id = to_hex(key_of("display", name_of(kind)), 6),
                      .kind = kind,
                      .test = TestCase{}.id(),
                      .tests = 1,
                      .reaction = std::move(reaction)});
}

std::size_t RunResult::masked() const {
  std::set<Key> places;
  for (const Mask& mask : masks) {
    places.insert(key_of(mask.owner.spot != 0 ? mask.owner.spot : mask.owner.key, mask.property));
  }
  return places.size();
}

RunSummary RunResult::summary() const {
  RunSummary kept{.started = run.started,
                  .seconds = run.seconds,
                  .build = run.build,
                  .findings = findings,
                  .night = run.night};
  kept.night.failures.clear();
  if (count(Verdict::not_run) < tests.size() && coverage.events.total > 0) {
    kept.events_covered = 100 * static_cast<double>(coverage.events.covered) /
                          static_cast<double>(coverage.events.total);
  }
  if (const CodeShare lines = code ? code->share(CodePoint::Kind::line) : CodeShare{};
      lines.total > 0) {
    kept.lines_covered =
        100 * static_cast<double>(lines.covered) / static_cast<double>(lines.total);
  }
  for (const Verdict verdict : all_verdicts) {
    kept.verdicts[name_of(verdict)] = count(verdict);
  }
  return kept;
}

RunResult evaluate_run(Baseline& baseline, History& history, const std::vector<IgnoreRule>& rules) {
  return Evaluation(baseline, history, rules).run();
}

} // namespace guidart
