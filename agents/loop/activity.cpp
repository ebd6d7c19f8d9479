#include "loop/activity.h"

#include "loop/proc_text.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace guidart::agent {
namespace {

bool is_running(int stat_file) {
  std::array<char, 1024> stat{};
  if (pread(stat_file, stat.data(), stat.size() - 1, 0) <= 0) {
    return false;
  }
  const char* name_end = std::strrchr(stat.data(), ')');
  return name_end != nullptr && (name_end[2] == 'R' || name_end[2] == 'D');
}

std::string tasks_of(int process) { return "/proc/" + std::to_string(process) + "/task/"; }

std::vector<int> threads_of(int process) {
  std::vector<int> threads;
  if (DIR* tasks = opendir(tasks_of(process).c_str())) {
    while (const dirent* entry = readdir(tasks)) {
      if (const long thread = std::strtol(entry->d_name, nullptr, 10)) {
        threads.push_back(static_cast<int>(thread));
      }
    }
    closedir(tasks);
  }
  return threads;
}

std::vector<int> children_of(int process, const std::vector<int>& threads) {
  std::vector<int> children;
  for (const int thread : threads) {
    std::string list = proc_text(tasks_of(process) + std::to_string(thread) + "/children");
    char* rest = list.data();
    while (const long child = std::strtol(rest, &rest, 10)) {
      children.push_back(static_cast<int>(child));
    }
  }
  return children;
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
  // Work passes back and forth between the servers and the application's threads. Looking at the
  // servers both before and after the threads keeps it from slipping between two looks.
  if (servers_busy()) {
    return true;
  }
  seen_.clear();
  for (const int process : first_processes()) {
    scan_process(process);
  }
  return !running_.empty() || servers_busy();
}

bool Activity::servers_busy() const { return std::ranges::any_of(server_files_, is_running); }

void Activity::excuse_busy_threads() { excused_.insert(running_.begin(), running_.end()); }

bool Activity::knows(int thread) const { return std::ranges::find(seen_, thread) != seen_.end(); }

const char* Activity::obstacle_to_freezing() const {
  // A wrapper script that only waits for the application does no harm.
  std::vector<int> processes = first_processes();
  while (processes.size() == 1 && processes[0] != getpid()) {
    processes = children_of(processes[0], threads_of(processes[0]));
  }
  return processes.size() != 1 || !children_of(getpid(), threads_of(getpid())).empty()
             ? "the application has other processes or services, which a branch would share"
         : !excused_.empty() ? "the application has a thread that never rests"
                             : nullptr;
}

std::vector<int> Activity::own_threads() {
  std::vector<int> threads = threads_of(getpid());
  std::erase(threads, gettid());
  return threads;
}

void Activity::watch_branch(std::vector<int> server_files) {
  root_process_ = getppid();
  std::ranges::for_each(server_files_, close);
  server_files_ = std::move(server_files);
}

std::vector<int> Activity::first_processes() const {
  return root_process_ != 0 ? children_of(root_process_, {root_process_}) : std::vector{getpid()};
}

void Activity::scan_process(int process) {
  const std::vector<int> threads = threads_of(process);
  for (const int thread : threads) {
    if (thread != gettid() && !excused_.contains(thread)) {
      seen_.push_back(thread);
      const std::string path = tasks_of(process) + std::to_string(thread) + "/stat";
      const int stat = open(path.c_str(), O_RDONLY | O_CLOEXEC);
      if (is_running(stat)) {
        running_.push_back(thread);
      }
      close(stat);
    }
  }
  for (const int child : children_of(process, threads)) {
    scan_process(child);
  }
}

} // namespace guidart::agent
