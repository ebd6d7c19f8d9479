#pragma once

#include "guidart/store/database.h"
#include "guidart/study/study.h"

namespace guidart {

/// The hash of what the screen shows at the end of each test.
using Screens = std::map<Key, Key>;

/// A study as far as it has come. Whatever is put is committed at once.
class StudyFile {
public:
  /// `state` is the folder of all stored state.
  StudyFile(const fs::path& state, Database::Access access);
  static fs::path path_in(const fs::path& state) { return state / "study/study.db"; }

  std::optional<Groundwork> groundwork();
  /// Drops all that rested on the one before.
  void put(const Groundwork& groundwork);

  /// The sound build's, where they are always the same.
  std::optional<Screens> screens();
  void put(const Screens& screens);

  /// A fault keeps its result when it is drawn again, by whichever seed.
  std::optional<FaultResult> fault(Key id);
  void put(const FaultResult& fault);

  std::optional<Study> study();
  /// Its groundwork and its faults must have been put.
  void put(const Study& study);

private:
  Database database_;
};

/// Joins the studies of all shards. Throws a ToolError if one is missing, repeated, unfinished or
/// of other work.
Study merge_studies(const std::vector<fs::path>& shards);

} // namespace guidart
