#pragma once

#include "guidart/rip/budget.h"
#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/study/fault_list.h"
#include "guidart/study/study_file.h"

namespace guidart {

/// Builds and tests one fault after another, in the copy of the source.
struct Campaign {
  const Builder& builder;
  fs::path directory;
  /// Calls its argument with whatever is built now. Nothing of the application is left running.
  std::function<void(const std::function<void(const Subject&)>&)> with_build;
  Baseline& baseline;
  const std::vector<IgnoreRule>& rules;
  StudyFile& file;
  Progress& progress;
  Budget budget;
  bool checks_screens = false;

  /// Adds the faults of its shard to `study`, as far as the budget goes, and stores it. The sound
  /// source must be built.
  void run(const FaultList& list, Study& study);
};

} // namespace guidart
