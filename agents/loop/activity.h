#pragma once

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
  /// Stops counting the application's threads that the latest `busy` found at work.
  void excuse_busy_threads();
  /// Whether `thread` existed at the latest `busy`.
  [[nodiscard]] bool knows(int thread) const;

private:
  void scan_process(int process);

  int root_process_ = 0;
  std::vector<int> server_files_;
  std::vector<int> seen_;
  std::vector<int> running_;
  std::set<int> excused_;
};

} // namespace guidart::agent
