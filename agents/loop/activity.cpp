#include "loop/activity.h"

#include "loop/proc_text.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>
#include <utility>

namespace guidart::agent {
namespace {

enum class Doing { work, rest, gone };

Doing doing_by(int stat_file) {
  std::array<char, 1024> stat{};
  const char* name_end = pread(stat_file, stat.data(), stat.size() - 1, 0) > 0
                             ? std::strrchr(stat.data(), ')')
                             : nullptr;
  return name_end == nullptr                        ? Doing::gone
         : name_end[2] == 'R' || name_end[2] == 'D' ? Doing::work
                                                    : Doing::rest;
}

bool is_running(int stat_file) { return doing_by(stat_file) == Doing::work; }

std::string tasks_of(int process) { return "/proc/" + std::to_string(process) + "/task/"; }

std::string file_of(int thread, const char* name) {
  return tasks_of(thread) + std::to_string(thread) + name;
}

Doing doing_of(int thread) {
  const int stat = open(file_of(thread, "/stat").c_str(), O_RDONLY | O_CLOEXEC);
  const Doing doing = doing_by(stat);
  close(stat);
  return doing;
}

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
  if (std::ranges::any_of(running_, [](int thread) { return doing_of(thread) == Doing::work; })) {
    return true;
  }
  running_.clear();
  // Work passes back and forth between the servers and the application's threads. Looking at the
  // servers both before and after the threads keeps it from slipping between two looks.
  if (servers_busy()) {
    return true;
  }
  list_threads();
  std::erase_if(seen_, [this](int thread) {
    const Doing doing = doing_of(thread);
    if (doing == Doing::work) {
      running_.push_back(thread);
    }
    return doing == Doing::gone;
  });
  return !running_.empty() || servers_busy();
}

bool Activity::servers_busy() const { return std::ranges::any_of(server_files_, is_running); }

std::uint64_t Activity::turns() const {
  std::uint64_t turns = 0;
  for (const int thread : seen_) {
    const std::string figures = proc_text(file_of(thread, "/schedstat"));
    turns += std::strtoull(figures.c_str() + (figures.rfind(' ') + 1), nullptr, 10);
  }
  return turns;
}

void Activity::excuse_busy_threads() {
  excused_.insert(running_.begin(), running_.end());
  running_.clear();
  newest_thread_ = 0;
}

void Activity::excuse_none() {
  excused_.clear();
  newest_thread_ = 0;
}

bool Activity::knows(int thread) const { return std::ranges::find(seen_, thread) != seen_.end(); }

std::vector<int> Activity::other_processes() const {
  std::vector<int> processes = first_processes();
  for (std::size_t i = 0; i < processes.size(); ++i) {
    const std::vector<int> children = children_of(processes[i], threads_of(processes[i]));
    processes.insert(processes.end(), children.begin(), children.end());
  }
  std::erase(processes, getpid());
  return processes;
}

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
  running_.clear();
  newest_thread_ = 0;
  std::ranges::for_each(server_files_, close);
  server_files_ = std::move(server_files);
}

std::vector<int> Activity::first_processes() const {
  return root_process_ != 0 ? children_of(root_process_, threads_of(root_process_))
                            : std::vector{getpid()};
}

void Activity::list_threads() {
  // Its last word is the id that was given out last. While that stays, no thread is new.
  const std::string load = proc_text("/proc/loadavg");
  const long newest = std::strtol(load.c_str() + (load.rfind(' ') + 1), nullptr, 10);
  if (std::exchange(newest_thread_, newest) != newest || newest == 0) {
    seen_.clear();
    for (const int process : first_processes()) {
      add_threads_of(process);
    }
  }
}

void Activity::add_threads_of(int process) {
  const std::vector<int> threads = threads_of(process);
  std::ranges::copy_if(threads, std::back_inserter(seen_), [this](int thread) {
    return thread != gettid() && !excused_.contains(thread);
  });
  for (const int child : children_of(process, threads)) {
    add_threads_of(child);
  }
}

} // namespace guidart::agent
