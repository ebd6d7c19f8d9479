#include "guidart/run/candidate.h"

#include "guidart/run/acceptance.h"
#include "guidart/run/recording.h"
#include "guidart/run/run_notes.h"

#include <algorithm>

namespace guidart {
namespace {

Folder candidate_in(const Folder& folder) { return Folder(folder.path() / "candidate"); }

fs::path stamp_file_of(const Folder& candidate) { return candidate.path() / "run"; }

} // namespace

std::size_t prepare_candidate(const Folder& folder, History& history, const RunResult& result,
                              const Subject& subject, const Budget& budget, Progress& progress) {
  Folder candidate = candidate_in(folder);
  fs::remove_all(candidate.path());
  std::vector<Finding> changes = result.findings;
  std::erase_if(changes, [](const Finding& finding) { return !finding.is_of_a_test(); });
  const auto is_of_kind = [&](Verdict kind) {
    return std::ranges::count(changes, kind, &Finding::kind) > 0;
  };
  if (is_of_kind(Verdict::crashed) || is_of_kind(Verdict::hung) ||
      (new_events(result.model, result.run.layout).empty() && !is_of_kind(Verdict::blocked))) {
    return 0;
  }
  candidate.claim();
  candidate.adopt_baseline_of(folder);
  const std::size_t stale = changes.empty() ? 0 : accept_findings(candidate, history, changes);
  const std::size_t before = candidate.open_baseline()->tests().size();
  record_missing(candidate, subject, budget, progress);
  fs::remove(candidate.path() / "baseline.previous.db");
  write_file(stamp_file_of(candidate), std::to_string(result.run.stamp()));
  const std::vector<RecordedTest> tests = candidate.open_baseline()->tests();
  return tests.size() - before + stale -
         static_cast<std::size_t>(std::ranges::count_if(tests, &RecordedTest::stale));
}

bool take_candidate(const Folder& folder, const Folder& source, const RunInfo& run) {
  const Folder candidate = candidate_in(source);
  // The baseline may have gained tests since, which the candidate lacks.
  if (read_file(stamp_file_of(candidate)) != std::to_string(run.stamp()) ||
      candidate.open_baseline()->tests().size() < folder.open_baseline()->tests().size()) {
    return false;
  }
  folder.adopt_baseline_of(candidate, Folder::Previous::left_alone);
  if (source.path() == folder.path()) {
    fs::remove_all(candidate.path());
  }
  return true;
}

} // namespace guidart
