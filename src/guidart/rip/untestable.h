#pragma once

#include "guidart/model/build_facts.h"
#include "guidart/model/gui_model.h"

/// The errors for a good build that cannot be tested.
namespace guidart {

/// For an application that does not reach its first window.
[[noreturn]] void fail_to_start(const Reaction& reaction);

/// For a page that is broken only because requests are held back. Two such would pass as equal.
void expect_to_load(const BuildFacts& build);

/// A check that is broken would otherwise pass every build, as no worse than the good one.
void expect_checks_to_pass(const State& start);

void expect_something_to_do(const GuiModel& model);

} // namespace guidart
