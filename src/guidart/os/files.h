#pragma once

#include "guidart/os/descriptor.h"

#include <filesystem>
#include <string>

namespace guidart {

namespace fs = std::filesystem;

/// At most `most` bytes from the start. Nothing if the file cannot be read.
std::string read_file(const fs::path& path, std::size_t most = std::string::npos);

/// A reader sees the old content or the new, never a part.
void write_file(const fs::path& path, std::string_view content);

/// Puts a finished file in the place of `target`, so that a power cut leaves one of the two.
void replace_durably(const fs::path& finished, const fs::path& target);

/// Whether `path` is `folder` or lies under it, by their names alone.
bool is_within(const fs::path& path, const fs::path& folder);

/// Held until the result is destroyed or the process dies. Nothing if another process holds it.
Descriptor try_lock(const fs::path& path);

} // namespace guidart
