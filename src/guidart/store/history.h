#pragma once

#include "guidart/store/records.h"
#include "guidart/store/state_store.h"

namespace guidart {

/// The result of every run, and all that the latest one observed.
class History {
public:
  History(const fs::path& path, Database::Access access);

  /// Of the latest run, if there was one. Changes are stored by `commit`.
  std::optional<RunInfo> latest;

  /// Drops the observations of the run before.
  void begin(RunInfo run);

  /// An observation with an empty trace says that the test did just what the baseline has.
  void put(Key test, const Observation& observation);
  std::unordered_map<Key, Observation> observations();

  void put(const State& state) { states_.put(state); }
  /// Null if no test of the latest run departed from the baseline with this state.
  std::shared_ptr<const State> find_state(Key hash) { return states_.find(hash); }

  std::string picture(const std::string& name) { return states_.picture(name); }

  /// For its screenshots, and for copying.
  StateStore& states() { return states_; }

  void add_summary(const RunSummary& summary);
  /// Oldest first.
  std::vector<RunSummary> summaries();

  /// Forgets all but the latest `most`, and the last night that had no findings.
  void prune(std::size_t most);

  void commit();

private:
  Database database_;
  StateStore states_;
};

} // namespace guidart
