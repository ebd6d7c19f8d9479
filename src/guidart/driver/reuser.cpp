#include "guidart/driver/reuser.h"

namespace guidart {
namespace {

// Whatever a reset misses, such as the browser's own leaks, adds up no longer than this.
constexpr int most_restarts = 200;

} // namespace

Reaction Reuser::start(double patience, const std::string& setup) {
  if (restarts_left_-- > 0) {
    return believed(inner_->restart(patience, setup), 0);
  }
  restarts_left_ = most_restarts;
  return believed(inner_->start(patience, setup), 0);
}

Reaction Reuser::perform(const Input& input) {
  if (const std::string obstacle = shortcut_.obstacle(input.event); !obstacle.empty()) {
    throw BranchLost(obstacle);
  }
  return believed(inner_->perform(input), input.event);
}

Reaction Reuser::believed(Reaction reaction, Key event) {
  if (!reaction.failed()) {
    return reaction;
  }
  const char* reason = "a step crashed or hung in a reused page";
  renew();
  if (event != 0) {
    shortcut_.distrust(event, reason);
  }
  throw BranchLost(reason);
}

} // namespace guidart
