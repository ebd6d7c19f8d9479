#pragma once

#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/store/history.h"
#include "guidart/study/study.h"

namespace guidart {

/// Runs the tests that reach `fault` on its build, once and just as `guidart run` would, and judges
/// what they saw by all five oracles. Sets the cells and the worst verdict of `result`. `history`
/// is a scratch file. `screens` gets each test's last screen, unless it is null.
void try_fault(Baseline& baseline, History& history, const Subject& subject,
               const std::vector<IgnoreRule>& rules, const std::vector<PoolTest>& pool,
               const Fault& fault, FaultResult& result, std::map<Key, Key>* screens);

} // namespace guidart
