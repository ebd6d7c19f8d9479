#pragma once

#include "guidart/study/fault.h"
#include "lookalikes.h"

namespace guidart::seeder {

/// The opportunities in one function's definition, without their `file`. `source` is that file's
/// text. What a macro's body makes has none, but a macro's arguments do.
std::vector<Opportunity> opportunities_in(CXCursor function, std::string_view source,
                                          Lookalikes& lookalikes);

} // namespace guidart::seeder
