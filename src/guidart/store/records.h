#pragma once

#include "guidart/generate/suite.h"
#include "guidart/model/build_facts.h"
#include "guidart/model/finding.h"
#include "guidart/oracle/identity.h"
#include "guidart/oracle/judge.h"

#include <chrono>

namespace guidart {

/// How much work a `kill -9` may cost.
constexpr std::chrono::seconds save_interval{2};

/// One of several equal parts of a recording or a run.
struct Shard {
  /// It counts from 1.
  std::size_t number = 1;
  std::size_t count = 1;
  /// The same for all parts of one whole.
  Key work = 0;
};

/// What the nightly cycle knows besides the run itself. All is empty for any other run.
struct Night {
  /// The commit that was tested, in full and as one line with its subject.
  std::string commit;
  std::string title;
  /// Those since the last night without findings, newest first, each as one line.
  std::vector<std::string> commits;
  /// Of the update, the build or the smoke command. None of them has a test.
  std::vector<Finding> failures;
  /// The test with which the next night's share of the longer ones begins.
  Key next_in_turn = 0;
};

/// What a baseline holds besides its model, its tests and their states.
struct BaselineInfo {
  /// New with each recording, and kept by `accept`.
  Key lineage = 0;
  /// Of the build and the settings. An unfinished recording is resumed only if it is the same.
  Key fingerprint = 0;
  BuildFacts build;
  SuiteSize size;
  std::vector<Mask> masks;
  /// The edits that stale tests may still show.
  std::set<Key> accepted;
  /// Tests of the suite that a budget left out.
  std::size_t unrecorded = 0;
  /// What one test takes on one worker, branched if it can be.
  double seconds_per_launch = 0;
  /// Why an event is not to be performed in a branch. The key 0 stands for all events.
  std::map<Key, std::string> unbranched;
  Shard shard;
  /// Tests that showed a window which a shard could not explore without parting from the others.
  std::vector<std::vector<Key>> discoveries;
};

/// How a new build's widgets lie compared with the baseline's.
struct Layout {
  Aliases aliases;
  /// The window that each command is in now, for those that moved to another.
  std::map<Key, Key> moved;
  std::vector<std::string> notes;
  /// The baseline's model with all that the new build adds. Empty if it adds nothing.
  GuiModel extended;
};

/// What a run holds besides its observations.
struct RunInfo {
  Key lineage = 0;
  /// Of the baseline, the build and the options. An unfinished run is resumed only if it is the
  /// same.
  Key fingerprint = 0;
  bool finished = false;
  /// In seconds from the epoch.
  std::int64_t started = 0;
  double seconds = 0;
  BuildFacts build;
  OracleLevel level = OracleLevel::L4;
  /// How many tests were left out, by reason.
  std::map<std::string, std::size_t> left_out;
  /// Symptoms that did not happen again, and places whose value was new each time.
  std::set<Key> flaky;
  std::set<Key> varying;
  std::set<Key> ambiguous;
  Layout layout;
  /// How many tests ran in a branch alone, and how many took a launch, by reason.
  std::size_t branched = 0;
  std::map<std::string, std::size_t> launched;
  /// Of a build whose tests ran without a display.
  Reaction start_on_display;
  Shard shard;
  Night night;

  /// Tells it from every other run.
  [[nodiscard]] Key stamp() const { return key_of(fingerprint, static_cast<Key>(started)); }
};

/// What is kept of a run once a later one has replaced its observations.
struct RunSummary {
  std::int64_t started = 0;
  double seconds = 0;
  BuildFacts build;
  std::map<std::string, std::size_t> verdicts;
  std::vector<Finding> findings;
  Night night;
  /// In percent. Negative if it is not known.
  double events_covered = -1;
  double lines_covered = -1;

  [[nodiscard]] bool is_good_night() const { return !night.commit.empty() && findings.empty(); }
};

} // namespace guidart
