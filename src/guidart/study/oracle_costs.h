#pragma once

#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/study/study.h"

namespace guidart {

/// Replays an even sample of `pool` on the sound build, one test at a time and from fresh starts.
OracleCosts measure_oracles(Baseline& baseline, const Subject& subject,
                            const std::vector<PoolTest>& pool);

} // namespace guidart
