#pragma once

#include "guidart/os/files.h"

#include <map>

namespace guidart::supervisor {

/// What a user would find saved in the home folder, by the path within it: a text, or a summary of
/// any other content. `writes` has the files that were written. Hidden files and logs are the
/// application's own business, and what equals its original in `fixtures` was not saved.
std::map<std::string, std::string> saved_documents(const fs::path& writes,
                                                   const fs::path& fixtures);

} // namespace guidart::supervisor
