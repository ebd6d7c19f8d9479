#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace guidart::agent {

/// Sees whether anything but the GUI thread is at work: the application's other threads, every
/// process started for this test, the display server and the bus.
class Activity {
public:
  Activity();

  /// True if any of them is running, or ready to.
  bool busy();
  [[nodiscard]] bool servers_busy() const;
  /// How often the threads of the latest `busy` have been given a core.
  [[nodiscard]] std::uint64_t turns() const;
  /// Stops counting the application's threads that the latest `busy` found at work.
  void excuse_busy_threads();
  void excuse_none();
  /// Whether `thread` existed at the latest `busy`.
  [[nodiscard]] bool knows(int thread) const;

  /// All that were started for the test, this one aside.
  [[nodiscard]] std::vector<int> other_processes() const;

  /// Why no fork of this process could stand for all that runs for the test, or null.
  [[nodiscard]] const char* obstacle_to_freezing() const;
  /// This process's threads, the calling one aside.
  [[nodiscard]] static std::vector<int> own_threads();
  /// In a new branch: from now on only it and what it starts count, since all else is frozen. The
  /// servers have been forked too, and `server_files` are their new stat files.
  void watch_branch(std::vector<int> server_files);
  [[nodiscard]] const std::vector<int>& server_files() const { return server_files_; }

private:
  [[nodiscard]] std::vector<int> first_processes() const;
  void list_threads();
  void add_threads_of(int process);

  /// All that counts descends from this process, which itself only waits.
  int root_process_ = 0;
  std::vector<int> server_files_;
  long newest_thread_ = 0;
  std::vector<int> seen_;
  std::vector<int> running_;
  std::set<int> excused_;
};

} // namespace guidart::agent
