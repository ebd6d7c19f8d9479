#include "guidart/os/supervisor/confinement.h"

#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <fstream>
#include <linux/magic.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>

namespace guidart::supervisor {
namespace {

constexpr const char* scratch_options = "size=2g,mode=755";
// By it, the supervisor finds the writes to a test's overlays.
constexpr int changes_descriptor = 9;
constexpr std::uintmax_t largest_copied_file = 32U << 20U;

fs::path run_folder() { return sandbox_run_folder; }

void mount_scratch(const fs::path& target) {
  checked(mount("tmpfs", target.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, scratch_options),
          "cannot mount " + target.string());
}

void make_read_only(const fs::path& target) {
  // A remount must repeat the flags that the mount has.
  struct statvfs status{};
  checked(statvfs(target.c_str(), &status), target);
  const unsigned long kept = status.f_flag & (ST_NOSUID | ST_NODEV | ST_NOEXEC);
  checked(mount(nullptr, target.c_str(), nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | kept, nullptr),
          "cannot make " + target.string() + " read-only");
}

void bind_read_only(const fs::path& source, const fs::path& target) {
  checked(mount(source.c_str(), target.c_str(), nullptr, MS_BIND, nullptr),
          "cannot mount " + target.string());
  make_read_only(target);
}

void replace_system_file(const fs::path& target, const std::string& content) {
  if (fs::exists(target)) {
    const fs::path own = run_folder() / target.filename();
    std::ofstream(own) << content;
    bind_read_only(own, target);
  }
}

void mount_overlay(const fs::path& source, const fs::path& target, const fs::path& changes) {
  fs::create_directories(changes / "upper");
  fs::create_directory(changes / "work");
  const std::string options = fmt::format("userxattr,lowerdir={},upperdir={}/upper,workdir={}/work",
                                          source.string(), changes.string(), changes.string());
  checked(mount("overlay", target.c_str(), "overlay", MS_NOSUID | MS_NODEV, options.c_str()),
          "cannot lay an overlay over " + target.string());
}

void place_file(const fs::path& source, const fs::path& target) {
  fs::create_directories(target.parent_path());
  if (access(source.c_str(), X_OK) != 0 && fs::file_size(source) <= largest_copied_file) {
    fs::copy_file(source, target, fs::copy_options::overwrite_existing);
    fs::last_write_time(target, fs::last_write_time(source));
  } else {
    std::ofstream{target}; // NOLINT(bugprone-unused-raii)
    bind_read_only(source, target);
  }
}

/// When guidart runs as root, the tester is root to the kernel, and could write to these.
void mount_processes() {
  checked(mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr),
          "cannot mount /proc");
  // A server that the test before has killed must not leave its port in TIME_WAIT.
  std::ofstream("/proc/sys/net/ipv4/tcp_max_tw_buckets") << 0;
  for (const char* path : {"/proc/sys", "/proc/sysrq-trigger", "/proc/irq", "/proc/bus"}) {
    if (access(path, W_OK) == 0 || std::string_view(path) == "/proc/sys") {
      bind_read_only(path, path);
    }
  }
}

void write_setting(const char* path, const std::string& value) {
  const Descriptor file(checked(open(path, O_WRONLY | O_CLOEXEC), path));
  checked(write(file.get(), value.data(), value.size()), path);
}

} // namespace

void prepare_root(const LaunchPlan& plan) {
  for (const Mount& entry : plan.mounts) {
    // Those that cannot be made yet lie under another mount, and are made for each test.
    std::error_code later;
    fs::create_directories(
        entry.kind == Mount::Kind::file ? entry.target.parent_path() : entry.target, later);
  }
  fs::create_directories(run_folder() / "sources");
  fs::create_directories(run_folder() / "changes");
  replace_system_file(
      "/etc/passwd", fmt::format("root:x:0:0::/root:/bin/sh\ntester:x:{0}:{0}:Tester:{1}:/bin/sh\n",
                                 tester_id, scratch_home));
  replace_system_file("/etc/group", fmt::format("root:x:0:\ntester:x:{}:\n", tester_id));
  const std::string machine_id = "0123456789abcdef0123456789abcdef\n";
  replace_system_file("/etc/machine-id", machine_id);
  fs::create_directories("/var/lib/dbus");
  std::ofstream("/var/lib/dbus/machine-id") << machine_id;
  for (const char* secret : {"/etc/shadow", "/etc/gshadow"}) {
    replace_system_file(secret, "");
  }
  make_read_only("/");
}

void publish_file(const fs::path& source, const fs::path& path) {
  umount2(path.c_str(), MNT_DETACH);
  std::ofstream{path}; // NOLINT(bugprone-unused-raii)
  bind_read_only(source, path);
}

pid_t fork_confined() {
  const long flags = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC | SIGCHLD;
  return static_cast<pid_t>(
      checked(syscall(SYS_clone, flags, 0, 0, 0, 0), "cannot make a namespace"));
}

void mount_for_test(const LaunchPlan& plan) {
  const fs::path changes = run_folder() / "changes";
  mount_scratch(changes);
  for (std::size_t i = 0; i < plan.mounts.size(); ++i) {
    const Mount& entry = plan.mounts[i];
    const fs::path source = run_folder() / "sources" / std::to_string(i);
    if (entry.kind == Mount::Kind::file) {
      place_file(source, entry.target);
      continue;
    }
    fs::create_directories(entry.target);
    if (entry.kind == Mount::Kind::scratch) {
      mount_scratch(entry.target);
    } else {
      mount_overlay(source, entry.target, changes / std::to_string(i));
    }
  }
  for (const Mount& entry : plan.mounts) {
    if (entry.kind == Mount::Kind::read_only) {
      make_read_only(entry.target);
    }
  }
  mount_scratch(run_folder() / "sources");
  const Descriptor kept(checked(open(changes.c_str(), O_PATH | O_CLOEXEC), changes));
  checked(dup3(kept.get(), changes_descriptor, O_CLOEXEC), changes);
  checked(umount2(changes.c_str(), MNT_DETACH), changes);
  mount_processes();
}

std::vector<WritableFolder> writable_folders(const LaunchPlan& plan, pid_t init) {
  std::vector<WritableFolder> folders;
  for (std::size_t i = 0; i < plan.mounts.size(); ++i) {
    const Mount& entry = plan.mounts[i];
    const fs::path seen = fmt::format("/proc/{}/root{}", init, entry.target.string());
    struct statfs system{};
    if (entry.kind == Mount::Kind::overlay) {
      folders.push_back(
          {seen, fmt::format("/proc/{}/fd/{}/{}/upper", init, changes_descriptor, i)});
    } else if (entry.kind == Mount::Kind::scratch && statfs(seen.c_str(), &system) == 0 &&
               system.f_type == TMPFS_MAGIC) {
      folders.push_back({seen, seen});
    }
  }
  return folders;
}

void become_tester() {
  checked(unshare(CLONE_NEWUSER), "cannot make a user namespace");
  write_setting("/proc/self/setgroups", "deny");
  write_setting("/proc/self/uid_map", fmt::format("{} 0 1", tester_id));
  write_setting("/proc/self/gid_map", fmt::format("{} 0 1", tester_id));
}

} // namespace guidart::supervisor
