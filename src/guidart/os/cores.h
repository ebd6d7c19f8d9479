#pragma once

#include <chrono>
#include <set>

namespace guidart {

/// The numbers of the cores that this process may run on.
std::set<int> usable_cores();

/// Measures how many of those cores have nothing to do.
class IdleCores {
public:
  IdleCores() { since_last_asked(); }

  /// On average, since the call before.
  double since_last_asked();

private:
  std::chrono::steady_clock::time_point asked_;
  double idle_seconds_ = 0;
};

} // namespace guidart
