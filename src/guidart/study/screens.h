#pragma once

#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/study/study_file.h"

/// A check that owes nothing to the oracles: the pixels of the whole screen at the end of a test.
namespace guidart {

/// Of the sound build. It runs each test twice, and leaves out those whose screens differ.
Screens steady_screens(Baseline& baseline, const Subject& subject, const std::set<Key>& tests,
                       Progress& progress);

/// The first few of `tests` whose screen is not the sound build's.
std::vector<Key> tests_with_other_screens(Baseline& baseline, const Subject& subject,
                                          const std::set<Key>& tests, const Screens& good);

/// From a fresh start. One black pixel if the application does not run at the end.
Picture screen_after(Baseline& baseline, const Subject& subject, Key test);

} // namespace guidart
