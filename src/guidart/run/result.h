#pragma once

#include "guidart/coverage/code_coverage.h"
#include "guidart/graph/coverage.h"
#include "guidart/run/illustration.h"
#include "guidart/store/baseline.h"
#include "guidart/store/history.h"

namespace guidart {

struct TestResult {
  TestCase test;
  Verdict verdict = Verdict::not_run;
  /// The positions of the findings that it shows.
  std::vector<std::size_t> findings;
};

/// Something that the user should know, and that fails no run.
struct Remark {
  std::vector<std::string> events;
  std::string text;
};

/// All that reports say about a run.
struct RunResult {
  RunInfo run;
  GuiModel model;
  std::vector<TestResult> tests;
  std::vector<Finding> findings;
  std::vector<std::string> notes;
  std::vector<Remark> flaky;
  std::vector<Mask> masks;
  std::size_t infeasible = 0;
  GuiCoverage coverage;
  /// The runs before this one, oldest first.
  std::vector<RunSummary> earlier;
  /// The packed pictures that the findings name. One is empty if it was not kept.
  std::map<std::string, std::string> pictures;

  /// `evaluate_run` leaves these two empty, since only reports need them.
  std::map<std::string, Illustration> illustrations;
  std::shared_ptr<const CodeCoverage> code;

  /// Makes a finding of the start test if the run's start on the display failed.
  void add_failure_on_display();

  [[nodiscard]] std::size_t count(Verdict verdict) const;
  /// The number of properties of which some part is masked.
  [[nodiscard]] std::size_t masked() const;
  [[nodiscard]] RunSummary summary() const;
};

/// Judges the history's latest run from what it stored. No application is started, so other rules
/// or a baseline that has accepted some changes give another result from the same run.
RunResult evaluate_run(Baseline& baseline, History& history, const std::vector<IgnoreRule>& rules);

} // namespace guidart
