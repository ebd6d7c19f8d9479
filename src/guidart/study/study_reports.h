#pragma once

#include "guidart/os/files.h"
#include "guidart/study/analysis.h"

namespace guidart {

inline std::string level_name(std::size_t level) { return "L" + std::to_string(level + 1); }

/// The answers, a sentence each: the first says how many faults were found.
std::vector<std::string> study_summary(const Study& study, const Analysis& analysis);
/// "crashed", "survived", or why it was discarded.
std::string fate_of(const FaultResult& fault);

std::string study_json(const Study& study, const Analysis& analysis);
/// A row for each test, and a column for each fault that was tested.
std::string matrix_csv(const Study& study);
std::string faults_csv(const Study& study);

/// Writes the board's page, its pictures, and the three files above into the folder of reports.
void write_study(const Study& study, const Analysis& analysis, const fs::path& folder);

} // namespace guidart
