#pragma once

#include "guidart/report/wording.h"

/// What --json prints. Each is one object, described in docs/commands.md.
namespace guidart {

std::string json_result(const RunResult& result, const CommandHints& hints);
std::string json_model(const GuiModel& model);
std::string json_baseline(Baseline& baseline);
std::string json_plan(const std::vector<SuitePart>& parts, const GuiCoverage& coverage,
                      double seconds_per_test);

/// For commands with little to say: each value is a list of texts, or one text.
std::string json_message(const std::map<std::string, std::string>& texts,
                         const std::map<std::string, std::vector<std::string>>& lists = {});

} // namespace guidart
