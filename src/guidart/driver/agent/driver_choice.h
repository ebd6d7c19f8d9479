#pragma once

#include <mutex>
#include <string>

namespace guidart {

/// Whether an application is read by an agent within it or over the accessibility bus. All its
/// drivers share this, and the first answer holds.
class DriverChoice {
public:
  struct Answer {
    /// "agent", "atspi", or empty while that is open.
    std::string driver;
    std::string reason;
  };

  void settle(Answer answer) {
    const std::scoped_lock lock(mutex_);
    if (answer_.driver.empty()) {
      answer_ = std::move(answer);
    }
  }

  [[nodiscard]] Answer answer() const {
    const std::scoped_lock lock(mutex_);
    return answer_;
  }
  [[nodiscard]] bool is_bus() const { return answer().driver == "atspi"; }

private:
  mutable std::mutex mutex_;
  Answer answer_;
};

} // namespace guidart
