#pragma once

#include "guidart/study/fault.h"

#include <optional>

namespace guidart::seeder {

struct OtherOperators {
  FaultClass kind;
  std::vector<std::string> spellings;
};

/// What may stand for an operator. Operands that are not numbers allow fewer.
std::optional<OtherOperators> others_for(std::string_view spelling, bool has_numbers);

} // namespace guidart::seeder
