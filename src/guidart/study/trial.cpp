#include "guidart/study/trial.h"

#include "guidart/run/comparison.h"
#include "guidart/run/runner.h"

#include <deque>

namespace guidart {

void try_fault(Baseline& baseline, History& history, const Subject& subject,
               const std::vector<IgnoreRule>& rules, const std::vector<PoolTest>& pool,
               const Fault& fault, FaultResult& result, std::map<Key, Key>* screens) {
  Progress silent;
  run_suite(baseline, history, subject,
            {.rules = rules, .only = fault.reaching_tests, .screens = screens}, silent);
  RunInfo run = history.latest.value();
  std::deque<Comparison> oracles;
  for (std::size_t level = 1; level <= oracle_levels; ++level) {
    run.level = static_cast<OracleLevel>(level);
    oracles.emplace_back(baseline, run, rules, [&](Key hash) { return history.find_state(hash); });
  }
  const auto observations = history.observations();
  std::map<Key, Cell> cells;
  for (const RecordedTest& recorded : baseline.tests()) {
    const auto observed = observations.find(recorded.test.id());
    if (observed == observations.end()) {
      continue;
    }
    Cell& cell = cells[observed->first] = has_run;
    for (std::size_t level = 0; level < oracle_levels; ++level) {
      for (const Symptom& symptom : oracles[level].symptoms(recorded, observed->second)) {
        if (symptom.counts() && symptom.kind != Verdict::flaky && !run.flaky.contains(symptom.id)) {
          cell |= bit_of_level(level);
          result.worst = std::max(result.worst, symptom.kind);
        }
      }
    }
  }
  if (!run.start_on_display.running()) {
    cells[TestCase{}.id()] = has_run | any_oracle;
    result.worst = Verdict::crashed;
  }
  for (const PoolTest& test : pool) {
    result.cells.push_back(cells[test.id]);
  }
}

} // namespace guidart
