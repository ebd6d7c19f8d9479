#pragma once

#include <string>

namespace guidart::agent {

/// Has each part of this process that was built with --coverage write its .gcda files as they
/// stand, into a folder of its own in `folder`. The application notices nothing.
void write_gcov_counters(const std::string& folder);

} // namespace guidart::agent
