#pragma once

#include "guidart/store/records.h"
#include "guidart/store/state_store.h"

namespace guidart {

/// What a good build shows: one file with its model, its tests and their states.
class Baseline {
public:
  /// A file opened for writing may be new, and then has no model yet.
  Baseline(const fs::path& path, Database::Access access);

  /// Changes to these two are stored by `commit`.
  BaselineInfo info;
  GuiModel model;

  /// In the order in which they run: shorter ones first.
  std::vector<RecordedTest> tests();
  void put(const RecordedTest& recorded);

  void put(const State& state) { states_.put(state); }
  /// Throws a ToolError if the file lacks it.
  std::shared_ptr<const State> state(Key hash);

  void for_each_widget(const std::function<void(const Placed&)>& visit) {
    states_.for_each_widget(visit);
  }

  void commit();
  /// Stores only `info`, the tests and the states, which is quicker.
  void checkpoint();

private:
  Database database_;
  StateStore states_;
};

} // namespace guidart
