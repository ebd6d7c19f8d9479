#pragma once

#include "guidart/study/fault.h"

#include <nlohmann/json.hpp>

namespace guidart {

/// As the seeder hands them to guidart.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Opportunity, kind, file, begin, end, replacements, first_line,
                                   last_line, function_line)

} // namespace guidart
