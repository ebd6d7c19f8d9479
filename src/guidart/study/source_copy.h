#pragma once

#include "guidart/os/files.h"

#include <map>

namespace guidart {

/// While it lives, this process and all that it starts find a copy in the place of a folder. So the
/// absolute paths in a build tree, in its programs and in compile_commands.json all lead to the
/// copy, and nothing can write to the user's own files.
class SourceCopy {
public:
  /// The copy lies in `state`, which stays what it is, even within `folder`. The process must have
  /// no other thread yet.
  SourceCopy(const fs::path& folder, const fs::path& state);
  ~SourceCopy();
  SourceCopy(const SourceCopy&) = delete;
  SourceCopy& operator=(const SourceCopy&) = delete;

private:
  fs::path folder_;
  fs::path copy_;
  fs::path current_ = fs::current_path();
};

/// Gives files other texts, and puts them back when it ends.
class ChangedFiles {
public:
  ChangedFiles(const fs::path& folder, const std::map<std::string, std::string>& texts);
  ~ChangedFiles();
  ChangedFiles(const ChangedFiles&) = delete;
  ChangedFiles& operator=(const ChangedFiles&) = delete;

private:
  std::map<fs::path, std::string> before_;
};

} // namespace guidart
