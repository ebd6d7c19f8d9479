#pragma once

#include "guidart/driver/pool.h"
#include "guidart/report/style.h"
#include "guidart/rip/budget.h"

#include <mutex>

namespace guidart {

/// Shows progress and the time left on standard error: as a bar on a terminal, and otherwise as a
/// line every half minute.
class ProgressDisplay : public Progress {
public:
  ProgressDisplay();
  ~ProgressDisplay() override;
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  void begin(const std::string& activity, std::size_t total) override;
  void extend(std::size_t more) override;
  void advance() override;
  void finish(const std::string& result) override;

private:
  void clear() const;

  std::mutex mutex_;
  bool on_terminal_;
  Style style_{stderr};
  std::string activity_;
  std::size_t total_ = 0;
  std::size_t done_ = 0;
  Budget stopwatch_;
  double shown_at_ = 0;
  bool advised_ = false;
};

} // namespace guidart
