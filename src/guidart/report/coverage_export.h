#pragma once

#include "guidart/run/result.h"

namespace guidart {

/// Of a result that has code coverage. A line's count is 1 if any test reached it.
std::string lcov_report(const RunResult& result);
std::string cobertura_report(const RunResult& result);

} // namespace guidart
