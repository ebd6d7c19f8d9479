#pragma once

#include "guidart/model/finding.h"
#include "guidart/model/widget.h"
#include "guidart/oracle/words.h"

namespace guidart {

/// Whether a hunk only swaps one version number, commit hash or build time for another, in a
/// window's title, an About box or a saved file's heading. Those change every night and break
/// nothing.
bool is_build_stamp(const Difference& difference, const Hunk& hunk, const Widget& window);

bool is_about_box(const Widget& window);

} // namespace guidart
