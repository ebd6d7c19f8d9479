#pragma once

#include "guidart/os/files.h"

#include <functional>
#include <map>

namespace guidart {

std::string hash_of_file(const fs::path& file);

/// The hash of each wanted file among the first 20,000 under `folder`, by its path. Hidden files
/// are left out. Nothing if there is no such folder.
std::map<std::string, std::string>
hash_folder(const fs::path& folder, const std::function<bool(const fs::path&)>& is_wanted);

} // namespace guidart
