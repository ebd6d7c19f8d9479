#include "loop/activity.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

using Buffer = std::array<char, 1024>;

bool is_running(int stat_file) {
  Buffer stat{};
  if (pread(stat_file, stat.data(), stat.size() - 1, 0) <= 0) {
    return false;
  }
  const char* name_end = std::strrchr(stat.data(), ')');
  return name_end != nullptr && (name_end[2] == 'R' || name_end[2] == 'D');
}

int open_in(DIR* folder, const std::string& path) {
  return openat(dirfd(folder), path.c_str(), O_RDONLY | O_CLOEXEC);
}

std::vector<int> read_numbers(int file) {
  Buffer text{};
  std::vector<int> numbers;
  if (read(file, text.data(), text.size() - 1) > 0) {
    char* rest = text.data();
    while (const long number = std::strtol(rest, &rest, 10)) {
      numbers.push_back(static_cast<int>(number));
    }
  }
  return numbers;
}

} // namespace

Activity::Activity() {
  if (const char* root = std::getenv("GUIDART_ROOT_PROCESS")) {
    root_process_ = static_cast<int>(std::strtol(root, nullptr, 10));
  }
  for (const char* variable : {"GUIDART_DISPLAY_STAT", "GUIDART_BUS_STAT"}) {
    if (const char* path = std::getenv(variable)) {
      server_files_.push_back(open(path, O_RDONLY | O_CLOEXEC));
    }
  }
}

bool Activity::busy() {
  running_.clear();
  seen_.clear();
  // Work passes back and forth between the servers and the application's threads. Looking at the
  // servers both before and after the threads keeps it from slipping between two looks.
  if (std::ranges::any_of(server_files_, is_running)) {
    return true;
  }
  scan_process(root_process_ != 0 ? root_process_ : getpid());
  return !running_.empty() || std::ranges::any_of(server_files_, is_running);
}

void Activity::excuse_busy_threads() { excused_.insert(running_.begin(), running_.end()); }

bool Activity::knows(int thread) const { return std::ranges::find(seen_, thread) != seen_.end(); }

void Activity::scan_process(int process) {
  DIR* tasks = opendir(("/proc/" + std::to_string(process) + "/task").c_str());
  if (tasks == nullptr) {
    return;
  }
  std::vector<int> children;
  while (const dirent* entry = readdir(tasks)) {
    const int thread = static_cast<int>(std::strtol(entry->d_name, nullptr, 10));
    if (thread == 0) {
      continue;
    }
    if (thread != gettid() && thread != root_process_ && !excused_.contains(thread)) {
      seen_.push_back(thread);
      const int stat = open_in(tasks, std::string(entry->d_name) + "/stat");
      if (is_running(stat)) {
        running_.push_back(thread);
      }
      close(stat);
    }
    const int list = open_in(tasks, std::string(entry->d_name) + "/children");
    std::ranges::copy(read_numbers(list), std::back_inserter(children));
    close(list);
  }
  closedir(tasks);
  for (const int child : children) {
    scan_process(child);
  }
}

} // namespace guidart::agent
