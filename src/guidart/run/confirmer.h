#pragma once

#include "guidart/driver/worker.h"
#include "guidart/run/comparison.h"
#include "guidart/run/replayer.h"

namespace guidart {

/// Replays tests, and makes sure of each symptom the first time that it shows. Thread-safe.
///
/// A change or a blocked step counts if it shows again in one of six more launches. A crash counts
/// at once. A hang counts if it outlasts longer deadlines too. What a branch shows counts only once
/// a fresh start has shown it too, and an event that differs between the two is distrusted.
class Confirmer {
public:
  /// What is taken at the end of each test, besides its states.
  struct Extras {
    bool counters = false;
    bool screen = false;
  };
  /// Starts from what `run` has found to be flaky or varying.
  Confirmer(Baseline& baseline, const RunInfo& run, const Comparison& comparison,
            Shortcut& shortcut, Extras extras);

  struct Outcome {
    Replay replay;
    /// It has a symptom that was confirmed.
    bool failed = false;
    /// It shows a widget that the baseline lacks, for the first time.
    std::optional<std::vector<Key>> addition;
    Worker::Attempt way;
  };
  /// With `check`, even a pass in a branch is repeated from a fresh start.
  Outcome run_test(Worker& worker, const RecordedTest& recorded, bool check);

  void store_in(RunInfo& run);

private:
  std::vector<Symptom> run_fresh(Driver& driver, const RecordedTest& recorded, Replay& replay);
  /// Returns false if the branch has a symptom that fresh starts show only at times.
  bool reconcile(Worker& worker, const RecordedTest& recorded, const std::vector<Symptom>& branched,
                 const std::vector<Symptom>& fresh);
  bool are_confirmed(const std::vector<Symptom>& symptoms);
  void conclude(const std::vector<Symptom>& symptoms, Outcome& outcome);
  std::vector<Symptom> launch(Driver& driver, const RecordedTest& recorded, double patience,
                              Replay& replay) const;
  std::optional<Replay> known_dead_end(const RecordedTest& recorded);
  bool is_dead_event(Key event);
  double patience_for(const RecordedTest& recorded);
  std::vector<Symptom> claim_unsettled(const std::vector<Symptom>& symptoms);
  /// Returns those that no repeat has shown.
  std::vector<Symptom> settle(Driver& driver, const RecordedTest& recorded,
                              std::vector<Symptom> doubtful);
  [[nodiscard]] bool is_confirmed(const Symptom& symptom) const;

  Baseline& baseline_;
  const Layout layout_;
  const Comparison& comparison_;
  Shortcut& shortcut_;
  Extras extras_;

  std::mutex mutex_;
  std::set<Key> confirmed_;
  std::set<Key> flaky_;
  std::set<Key> varying_;
  std::map<Key, int> trials_;
  /// Events that are confirmed to hang, and 0 if the application does not start.
  std::set<Key> dead_events_;
  std::set<Key> additions_;
  /// By the hash of the events: launches that hang, or never start. Repeating them tells nothing.
  std::map<Key, Replay> dead_ends_;
};

} // namespace guidart
