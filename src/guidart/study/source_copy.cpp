#include "guidart/study/source_copy.h"

#include "guidart/model/error.h"
#include "guidart/os/interrupt.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <sched.h>
#include <sys/mount.h>
#include <vector>

namespace guidart {
namespace {

constexpr std::size_t most_files_copied = 500'000;
constexpr std::uintmax_t most_gigabytes_copied = 20;

/// As --dir names one. Those of other shards change while they are read, and hold copies too.
bool is_folder_of_state(const fs::path& folder) {
  std::error_code denied;
  return fs::exists(folder / "lock", denied) &&
         (fs::exists(folder / "study", denied) || fs::exists(folder / "report", denied));
}

/// Parents before their children.
std::vector<fs::directory_entry> entries_to_copy(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator entry(folder,
                                              fs::directory_options::skip_permission_denied);
       entry != end(entry); ++entry) {
    const fs::file_type type = entry->symlink_status().type();
    if (type == fs::file_type::directory && is_folder_of_state(*entry)) {
      entry.disable_recursion_pending();
    }
    bytes += type == fs::file_type::regular ? entry->file_size() : 0;
    entries.push_back(*entry);
    if (entries.size() > most_files_copied || bytes >> 30U >= most_gigabytes_copied) {
      throw ToolError(ExitStatus::usage,
                      fmt::format("{} has more than {} files or {} GB, and a study copies it",
                                  folder.string(), most_files_copied, most_gigabytes_copied),
                      "Start in the folder of the application's source.");
    }
  }
  return entries;
}

/// The files keep their times, so that a build tree is as much up to date as the user's.
void copy_tree(const fs::path& folder, const fs::path& copy) {
  for (const fs::directory_entry& entry : entries_to_copy(folder)) {
    stop_if_interrupted();
    const fs::path target = copy / entry.path().lexically_relative(folder);
    if (entry.is_symlink()) {
      fs::copy_symlink(entry, target);
    } else if (entry.is_directory()) {
      fs::create_directory(target);
    } else if (entry.is_regular_file()) {
      fs::copy_file(entry, target);
      fs::permissions(target, fs::perms::owner_write, fs::perm_options::add);
      fs::last_write_time(target, entry.last_write_time());
    }
  }
}

void take_own_mounts() {
  const std::string user = fmt::format("{0} {0} 1", geteuid());
  const std::string group = fmt::format("{0} {0} 1", getegid());
  if (unshare(CLONE_NEWNS) != 0) {
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) {
      throw ToolError(ExitStatus::cannot_test, "a study needs user namespaces, as the sandbox does",
                      "`guidart doctor` says how to allow them.");
    }
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/gid_map") << group;
  }
  checked(mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr), "cannot keep mounts private");
}

void show_at(const fs::path& source, const fs::path& target) {
  checked(mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr),
          "cannot mount " + target.string());
}

/// In place, so that it keeps its mode.
void overwrite(const fs::path& file, const std::string& text) {
  std::ofstream(file, std::ios::binary) << text;
}

} // namespace

SourceCopy::SourceCopy(const fs::path& folder, const fs::path& state)
    : folder_(fs::canonical(folder)), copy_(fs::canonical(state) / "study/source") {
  const fs::path kept = fs::canonical(state);
  if (is_within(folder_, kept)) {
    throw ToolError(ExitStatus::usage, "the source lies within " + kept.string(),
                    "Give --dir a folder of its own.");
  }
  fs::remove_all(copy_);
  fs::create_directories(copy_);
  copy_tree(folder_, copy_);
  take_own_mounts();
  const Descriptor held(checked(open(kept.c_str(), O_PATH | O_CLOEXEC), kept));
  show_at(copy_, folder_);
  if (is_within(kept, folder_)) {
    show_at(fmt::format("/proc/self/fd/{}", held.get()), kept);
  }
  fs::current_path(current_);
}

SourceCopy::~SourceCopy() {
  std::error_code ignored;
  if (umount2(folder_.c_str(), MNT_DETACH) == 0) {
    fs::current_path(current_, ignored);
    fs::remove_all(copy_, ignored);
  }
}

ChangedFiles::ChangedFiles(const fs::path& folder,
                           const std::map<std::string, std::string>& texts) {
  for (const auto& [path, text] : texts) {
    before_[folder / path] = read_file(folder / path);
    overwrite(folder / path, text);
  }
}

ChangedFiles::~ChangedFiles() {
  for (const auto& [file, text] : before_) {
    overwrite(file, text);
  }
}

} // namespace guidart
