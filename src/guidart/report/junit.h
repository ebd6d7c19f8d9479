#pragma once

#include "guidart/report/wording.h"

namespace guidart {

/// One test case for each test, and one for each finding that no recorded test shows.
std::string junit_report(const RunResult& result, const CommandHints& hints);

} // namespace guidart
