#pragma once

#include "guidart/report/wording.h"

namespace guidart {

/// Writes the DART-Board into `folder`: a static site that loads nothing from elsewhere. Only the
/// search for tests needs a script, so it also works where a CI server forbids those.
void write_board(const RunResult& result, const CommandHints& hints, const fs::path& folder);

/// Copies the reports in `folder` to `target`, in place of those copied there before. Throws a
/// ToolError if `target` holds anything else.
void publish_board(const fs::path& folder, const fs::path& target);

} // namespace guidart
