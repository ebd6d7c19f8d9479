#pragma once

#include "guidart/report/wording.h"

namespace guidart {

/// One finding, to be pasted into a tracker. It links to the board's pictures, from its folder
/// `bugs`.
std::string markdown_bug(const Finding& finding, const RunResult& result,
                         const CommandHints& hints);

/// The whole run in brief, as for GitHub's step summary.
std::string markdown_summary(const RunResult& result, const CommandHints& hints);

} // namespace guidart
