#pragma once

#include "guidart/study/builder.h"
#include "guidart/study/reach_index.h"

namespace guidart {

/// The faults of one study.
struct FaultList {
  /// For each fault, what to try until one compiles. Each is made only when it is needed.
  std::vector<std::vector<std::function<Fault()>>> faults;
  /// By class, in the code that was open to seeding.
  std::vector<std::size_t> opportunities;
  /// The same for the same faults.
  Key key = 0;
  std::vector<std::string> notes;
};

struct FaultSources {
  const Builder& builder;
  const ReachIndex& reach;
  fs::path directory;
};

/// Finds the opportunities with libclang, and draws from those in code that tests reach.
FaultList seeded_faults(const FaultSources& sources, const fs::path& seeder,
                        const StudySettings& settings, std::uint64_t seed);

/// One fault for each *.patch and *.diff file in `folder`. Throws a ToolError if one does not
/// apply.
FaultList patched_faults(const FaultSources& sources, const fs::path& folder);

} // namespace guidart
