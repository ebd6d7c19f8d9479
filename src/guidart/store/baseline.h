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

  /// In the order in which they run: by `GuiModel::rank_of`.
  std::vector<RecordedTest> tests();
  void put(const RecordedTest& recorded);

  void put(const State& state) { states_.put(state); }
  /// Throws a ToolError if the file lacks it.
  std::shared_ptr<const State> state(Key hash);

  void for_each_widget(const std::function<void(const Placed&)>& visit) {
    states_.for_each_widget(visit);
  }

  std::string picture(const std::string& name) { return states_.picture(name); }
  void put_picture(const std::string& name, const std::string& packed) {
    states_.put_picture(name, packed);
  }

  /// For its screenshots, and for copying.
  StateStore& states() { return states_; }

  void commit();
  /// Stores only `info`, the tests and the states, which is quicker.
  void checkpoint();
  /// Makes a committed file as small as it can be.
  void compact() { database_.compact(); }

private:
  Database database_;
  StateStore states_;
};

} // namespace guidart
