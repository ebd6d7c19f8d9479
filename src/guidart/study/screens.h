#pragma once

#include "guidart/run/subject.h"
#include "guidart/store/baseline.h"
#include "guidart/study/study_file.h"

/// A check that owes nothing to the oracles: the pixels of the whole screen at the end of a test.
namespace guidart {

/// Of the sound build. It runs each test twice, and leaves out those whose screens differ.
Screens steady_screens(Baseline& baseline, const Subject& subject, const std::set<Key>& tests,
                       Progress& progress);

/// From a fresh start. Nothing if a second one shows another picture.
std::optional<Screenshot> steady_screenshot(Baseline& baseline, const Subject& subject, Key test);

} // namespace guidart
