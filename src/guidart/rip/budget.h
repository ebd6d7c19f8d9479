#pragma once

#include <chrono>
#include <optional>

namespace guidart {

/// How long some work may go on, counted from the budget's creation.
class Budget {
public:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  Budget() = default;
  explicit Budget(std::optional<Seconds> allowed) : allowed_(allowed) {}

  [[nodiscard]] Seconds elapsed() const { return Clock::now() - began_; }
  [[nodiscard]] bool is_spent() const { return is_short_of({}); }
  /// Whether it would be spent before work that takes `time` is done.
  [[nodiscard]] bool is_short_of(Seconds time) const {
    return allowed_ && elapsed() + time >= *allowed_;
  }
  /// A budget of the same length that starts now.
  [[nodiscard]] Budget again() const { return Budget(allowed_); }
  /// A budget that starts now, with a share of what is left of this one.
  [[nodiscard]] Budget share(double part) const {
    return allowed_ ? Budget((*allowed_ - elapsed()) * part) : Budget();
  }

private:
  Clock::time_point began_ = Clock::now();
  std::optional<Seconds> allowed_;
};

} // namespace guidart
