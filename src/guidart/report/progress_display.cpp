#include "guidart/report/progress_display.h"

#include <fmt/core.h>
#include <unistd.h>
#include <utility>

namespace guidart {
namespace {

constexpr std::size_t bar_width = 24;
constexpr double terminal_interval = 0.1;
constexpr double log_interval = 30;
constexpr double long_wait = 900;

} // namespace

ProgressDisplay::ProgressDisplay() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressDisplay::~ProgressDisplay() { clear(); }

void ProgressDisplay::begin(const std::string& activity, std::size_t total) {
  const std::scoped_lock lock(mutex_);
  activity_ = activity;
  total_ = total;
  done_ = 0;
  stopwatch_ = {};
  shown_at_ = 0;
}

void ProgressDisplay::extend(std::size_t more) {
  const std::scoped_lock lock(mutex_);
  total_ += more;
}

void ProgressDisplay::advance() {
  const std::scoped_lock lock(mutex_);
  total_ = std::max(total_, ++done_);
  const double elapsed = stopwatch_.elapsed().count();
  if (elapsed - shown_at_ < (on_terminal_ ? terminal_interval : log_interval)) {
    return;
  }
  shown_at_ = elapsed;
  const double left = elapsed / static_cast<double>(done_) * static_cast<double>(total_ - done_);
  const std::string bar =
      fmt::format("[{:<{}}] ", std::string(done_ * bar_width / total_, '='), bar_width);
  clear();
  if (elapsed > log_interval / 2 && left > long_wait && !std::exchange(advised_, true)) {
    fmt::print(stderr, "{} a budget such as --budget 10m gives a quicker answer\n",
               status_word("Note"));
  }
  fmt::print(stderr, "{} {}{}/{}, {} left{}", style_.strong(status_word(activity_)),
             on_terminal_ ? bar : "", done_, total_, duration_text(left), on_terminal_ ? "" : "\n");
}

void ProgressDisplay::finish(const std::string& result) {
  const std::scoped_lock lock(mutex_);
  clear();
  fmt::print(stderr, "{} {} ({})\n", style_.strong(status_word(activity_)), result,
             duration_text(stopwatch_.elapsed().count()));
}

void ProgressDisplay::clear() const {
  if (on_terminal_) {
    std::fputs("\r\033[K", stderr);
  }
}

} // namespace guidart
