#include "guidart/os/mount_plan.h"

#include "guidart/os/needed_files.h"

#include <algorithm>
#include <mntent.h>

namespace guidart {
namespace {

std::vector<fs::path> mount_points() {
  std::vector<fs::path> points;
  if (FILE* table = setmntent("/proc/self/mounts", "r")) {
    while (const mntent* entry = getmntent(table)) {
      points.emplace_back(entry->mnt_dir);
    }
    endmntent(table);
  }
  return points;
}

class Layers {
public:
  /// Paths must come outermost first.
  void show(Mount::Kind kind, const fs::path& target, const fs::path& source) {
    const Mount* below = covering(target);
    if (below != nullptr && below->kind != Mount::Kind::scratch) {
      return;
    }
    if (fs::is_directory(source)) {
      show_folder(kind, target, source);
    } else if (fs::is_regular_file(source)) {
      if (below == nullptr) {
        hide(target.parent_path());
      }
      mounts_.push_back({Mount::Kind::file, target, source});
    }
  }

  void hide(const fs::path& target) { mounts_.push_back({Mount::Kind::scratch, target}); }
  void add(Mount mount) { mounts_.push_back(std::move(mount)); }

  [[nodiscard]] bool shows(const fs::path& path) const {
    const Mount* below = covering(path);
    return below != nullptr ? below->kind != Mount::Kind::scratch : is_system(path);
  }

  std::vector<Mount> take() { return std::move(mounts_); }

private:
  [[nodiscard]] const Mount* covering(const fs::path& path) const {
    const auto found = std::find_if(mounts_.rbegin(), mounts_.rend(), [&](const Mount& mount) {
      return is_within(path, mount.target);
    });
    return found != mounts_.rend() ? &*found : nullptr;
  }

  /// The kernel refuses an unprivileged overlay over a folder with mounts in it, so such a folder
  /// is put together from its entries.
  void show_folder(Mount::Kind kind, const fs::path& target, const fs::path& source) {
    const auto is_inside = [&](const fs::path& point) {
      return point != source && is_within(point, source);
    };
    if (std::ranges::none_of(host_mounts_, is_inside)) {
      mounts_.push_back({kind, target, source});
      return;
    }
    hide(target);
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(source, unreadable)) {
      if (!entry.is_symlink() || is_within(fs::weakly_canonical(entry), source)) {
        show(kind, target / entry.path().filename(), fs::weakly_canonical(entry));
      }
    }
  }

  std::vector<Mount> mounts_;
  std::vector<fs::path> host_mounts_ = mount_points();
};

} // namespace

void plan_mounts(LaunchPlan& plan, const std::vector<fs::path>& read_only, const fs::path& hidden) {
  NeededFiles needed = find_needed_files(plan);
  plan.environment.merge(needed.environment);

  // A map orders a folder before what lies in it.
  std::map<fs::path, Mount::Kind> wanted;
  for (const fs::path& path : needed.paths) {
    wanted[path] = Mount::Kind::overlay;
  }
  for (const fs::path& path : read_only) {
    wanted[path] = Mount::Kind::read_only;
  }
  for (const char* folder : {"/tmp", "/var/tmp", "/dev/shm", "/run/user", "/home"}) {
    wanted[folder] = Mount::Kind::scratch;
  }
  if (plan.directory != "/") {
    wanted[plan.directory] = Mount::Kind::overlay;
  }
  std::set<fs::path> secret = real_homes();
  secret.insert(fs::weakly_canonical(fs::absolute(hidden)));
  secret.erase("/");
  for (const fs::path& path : secret) {
    wanted[path] = Mount::Kind::scratch;
  }
  wanted[scratch_home] = Mount::Kind::scratch;

  Layers layers;
  for (const auto& [path, kind] : wanted) {
    if (path == scratch_home && !plan.fixtures.empty()) {
      layers.add({Mount::Kind::overlay, path, plan.fixtures});
    } else if (kind != Mount::Kind::scratch) {
      layers.show(kind, path, fs::weakly_canonical(path));
    } else if (!secret.contains(path) || path == scratch_home || path == plan.directory ||
               layers.shows(path)) {
      layers.hide(path);
    }
  }
  plan.mounts = layers.take();
}

} // namespace guidart
