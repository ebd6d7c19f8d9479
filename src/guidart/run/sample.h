#pragma once

#include "guidart/model/key.h"

#include <algorithm>

namespace guidart {

/// Which tests are done from a fresh start too, although their branches showed nothing to doubt:
/// about one in a hundred, evenly spread, and at least four. `seed` moves the choice.
class Sample {
public:
  Sample(std::size_t tests, Key seed)
      : period_(std::clamp<std::size_t>(tests / 4, 1, 101)), phase_(seed % period_) {}

  [[nodiscard]] bool has(std::size_t position) const { return position % period_ == phase_; }

private:
  std::size_t period_;
  std::size_t phase_;
};

} // namespace guidart
