#pragma once

#include "guidart/report/style.h"
#include "guidart/report/wording.h"

namespace guidart {

std::string terminal_finding(const Finding& finding, const CommandHints& hints, const Style& style);

/// The findings, the notes, and a summary.
std::string terminal_result(const RunResult& result, const CommandHints& hints, const Style& style);

/// The windows, what was not explored, and the good build's own problems.
std::string terminal_model(const GuiModel& model, const Style& style);

/// The crashes and hangs of the good build.
std::string terminal_problems(const GuiModel& model, const Style& style);

/// `seconds_per_test` is with all workers.
std::string terminal_plan(const std::vector<SuitePart>& parts, const GuiCoverage& coverage,
                          double seconds_per_test, const Style& style);

} // namespace guidart
