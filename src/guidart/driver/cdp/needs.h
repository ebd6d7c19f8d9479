#pragma once

#include "guidart/model/snapshot.h"

#include <functional>
#include <optional>
#include <set>

namespace guidart {

/// Whether a page is broken for want of the requests that were held back as it loaded. Most pages
/// also ask for fonts, counters and trackers, and lose nothing without them.
///
/// `held_types` are the protocol's names for their kinds. `load` loads the page again: with errors
/// for the data that is held back, or with no answer at all. It gives nothing if the page then
/// hangs.
bool needs_what_was_held(const Snapshot& start, const std::set<std::string>& held_types,
                         const std::function<std::optional<Snapshot>(bool stalls)>& load);

} // namespace guidart
