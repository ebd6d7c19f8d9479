#include "guidart/os/saved_files.h"

#include <algorithm>
#include <array>
#include <climits>
#include <dirent.h>
#include <fcntl.h>
#include <memory>
#include <ranges>
#include <sys/stat.h>

namespace guidart {
namespace {

using Entry = SavedFiles::Entry;
using Tree = SavedFiles::Tree;

constexpr mode_t permission_bits = 07777;

class TreeReader {
public:
  /// Nothing if this and the earlier trees are past the limits.
  std::optional<Tree> read(int root) {
    struct stat status{};
    fstat(root, &status);
    device_ = status.st_dev;
    Tree tree{{".", {status.st_mode}}};
    return add_folder(root, ".", ".", tree) ? std::optional(std::move(tree)) : std::nullopt;
  }

private:
  bool add_folder(int parent, const char* name, const std::string& path, Tree& tree) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(
        fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)), closedir);
    if (folder == nullptr) {
      return false;
    }
    while (const dirent* found = readdir(folder.get())) {
      const std::string_view own = found->d_name;
      if (own != "." && own != ".." &&
          !add(dirfd(folder.get()), found->d_name, path + "/" + found->d_name, tree)) {
        return false;
      }
    }
    return true;
  }

  bool add(int folder, const char* name, const std::string& path, Tree& tree) {
    struct stat status{};
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || status.st_dev != device_) {
      return true;
    }
    Entry& entry = tree[path] = {status.st_mode};
    if (++entries_ > SavedFiles::most_entries) {
      return false;
    }
    if (S_ISDIR(status.st_mode)) {
      return add_folder(folder, name, path, tree);
    }
    if (S_ISLNK(status.st_mode)) {
      std::array<char, PATH_MAX> target{};
      entry.content[0] =
          readlinkat(folder, name, target.data(), target.size() - 1) > 0 ? target.data() : "";
    } else if (S_ISREG(status.st_mode)) {
      entry = {status.st_mode,
               status.st_nlink,
               status.st_size,
               {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}};
      return add_content(Descriptor(openat(folder, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC)),
                         entry);
    }
    return true;
  }

  bool add_content(const Descriptor& file, Entry& entry) {
    for (off_t begin = 0; file && (begin = lseek(file.get(), begin, SEEK_DATA)) >= 0;) {
      const off_t end = lseek(file.get(), begin, SEEK_HOLE);
      const auto size = static_cast<std::size_t>(end - begin);
      bytes_ += size;
      if (end <= begin || bytes_ > SavedFiles::most_bytes) {
        return false;
      }
      std::string& part = entry.content[begin];
      part.resize(size);
      if (pread(file.get(), part.data(), size, begin) != end - begin) {
        return false;
      }
      begin = end;
    }
    return static_cast<bool>(file);
  }

  dev_t device_ = 0;
  std::size_t bytes_ = 0;
  std::size_t entries_ = 0;
};

/// In place, since the application may have it open.
void rewrite(int root, const std::string& path, const Entry& entry) {
  const Descriptor file(
      openat(root, path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, S_IRWXU));
  for (const auto& [offset, part] : entry.content) {
    std::ignore = pwrite(file.get(), part.data(), part.size(), offset);
  }
  std::ignore = ftruncate(file.get(), entry.size);
  const timespec modified{entry.modified.first, entry.modified.second};
  futimens(file.get(), std::array{modified, modified}.data());
}

bool is_same_kind(const Entry& saved, const Entry& now) {
  return (saved.mode & S_IFMT) == (now.mode & S_IFMT) && (!S_ISLNK(now.mode) || saved == now);
}

/// A failure shows when the folder is read again.
void undo(int root, const Tree& saved, Tree now) {
  std::vector<std::string> removed;
  for (const auto& [path, entry] : now | std::views::reverse) {
    if (const auto before = saved.find(path);
        before == saved.end() || !is_same_kind(before->second, entry)) {
      if (unlinkat(root, path.c_str(), S_ISDIR(entry.mode) ? AT_REMOVEDIR : 0) != 0) {
        return; // It may be a link, through which the paths below would lead elsewhere.
      }
      removed.push_back(path);
    }
  }
  std::ranges::for_each(removed, [&](const std::string& path) { now.erase(path); });
  for (const auto& [path, entry] : saved) {
    if (const auto kept = now.find(path); kept != now.end() && kept->second == entry) {
      continue;
    }
    if (S_ISLNK(entry.mode)) {
      std::ignore = symlinkat(entry.content.at(0).c_str(), root, path.c_str());
      continue;
    }
    if (S_ISDIR(entry.mode)) {
      mkdirat(root, path.c_str(), S_IRWXU);
    } else if (S_ISREG(entry.mode)) {
      rewrite(root, path, entry);
    }
    fchmodat(root, path.c_str(), entry.mode & permission_bits, 0);
  }
}

Descriptor open_folder(const fs::path& path) {
  return Descriptor(open(path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
}

} // namespace

std::optional<SavedFiles> SavedFiles::of(const std::vector<WritableFolder>& folders) {
  SavedFiles saved;
  TreeReader reader;
  for (const WritableFolder& folder : folders) {
    Descriptor writes = open_folder(folder.writes);
    std::optional<Tree> tree = reader.read(writes.get());
    if (!tree) {
      return std::nullopt;
    }
    saved.folders_.push_back({open_folder(folder.path), std::move(writes), std::move(*tree)});
  }
  return saved;
}

bool SavedFiles::restore() const {
  return std::ranges::all_of(folders_, [](const Folder& folder) {
    std::optional<Tree> now = TreeReader().read(folder.writes.get());
    if (!now || *now == folder.tree) {
      return now.has_value();
    }
    undo(folder.seen.get(), folder.tree, std::move(*now));
    return TreeReader().read(folder.writes.get()) == folder.tree;
  });
}

} // namespace guidart
