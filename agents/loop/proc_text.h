#pragma once

#include <string>

namespace guidart::agent {

/// All of a file under /proc. Nothing if it cannot be read.
std::string proc_text(const std::string& path);

} // namespace guidart::agent
