#pragma once

#include "guidart/run/result.h"

namespace guidart {

/// Writes what was expected, what is there and where they differ as PNG files, as far as the run
/// has them. Returns each one's kind and its path from the report's `folder`. `stem` starts their
/// names.
std::vector<std::pair<std::string, std::string>> write_pictures(const Difference& difference,
                                                                const RunResult& result,
                                                                const fs::path& folder,
                                                                const std::string& stem);

} // namespace guidart
