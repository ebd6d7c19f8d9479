#pragma once

#include <set>
#include <string>

namespace guidart {

/// Adds the toolkit's criticals and the failed assertions that `printed` has, without the process
/// ids, times, addresses, folders and line numbers in which two of a kind differ.
void add_complaints(const std::string& printed, std::set<std::string>& complaints);

} // namespace guidart
