#pragma once

#include "guidart/report/wording.h"

namespace guidart {

/// Writes index.html with its stylesheet and pictures into `folder`. The page has no script and
/// loads nothing from elsewhere, so it also works where a CI server forbids those.
void write_page(const RunResult& result, const CommandHints& hints, const fs::path& folder);

} // namespace guidart
