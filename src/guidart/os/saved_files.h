#pragma once

#include "guidart/os/files.h"

#include <map>
#include <optional>
#include <vector>

namespace guidart {

struct WritableFolder {
  /// As the application sees it.
  fs::path path;
  /// Where the writes to it end up: the upper layer of an overlay, or else the folder itself.
  fs::path writes;
};

/// The content of some folders at one moment. Other file systems mounted in them are left out.
/// Nothing may write to the folders during a call.
class SavedFiles {
public:
  static constexpr std::size_t most_bytes = 64U << 20U;
  static constexpr std::size_t most_entries = 5000;

  /// Nothing if they hold more than the limits.
  static std::optional<SavedFiles> of(const std::vector<WritableFolder>& folders);

  /// Makes the folders as they were. False if they still differ, as after a socket was deleted or
  /// a file that an overlay shows from below was changed.
  [[nodiscard]] bool restore() const;

  struct Entry {
    mode_t mode = 0;
    nlink_t links = 0;
    off_t size = 0;
    std::pair<time_t, long> modified;
    /// A file's parts that are not holes, by their offset, or a link's target. Dates cannot stand
    /// in for this: they are coarse, and a write to mapped memory changes none.
    std::map<off_t, std::string> content;

    bool operator==(const Entry&) const = default;
  };
  /// By the path within the folder, so a folder comes before what it holds.
  using Tree = std::map<std::string, Entry>;

private:
  struct Folder {
    Descriptor seen;
    Descriptor writes;
    Tree tree;
  };
  std::vector<Folder> folders_;
};

} // namespace guidart
