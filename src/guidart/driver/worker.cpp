#include "guidart/driver/worker.h"

namespace guidart {

Worker::Attempt Worker::try_branching(const std::function<void(Driver&)>& job) {
  if (std::string obstacle = shortcut_.obstacle(); !obstacle.empty()) {
    return {false, std::move(obstacle)};
  }
  try {
    job(brancher_);
    return {true, brancher_.relaunch_reason()};
  } catch (const BranchLost& lost) {
    return {false, lost.what()};
  } catch (const DriverLost&) {
    brancher_.renew();
    throw;
  }
}

void Worker::set_offscreen(bool offscreen) {
  fresh_->set_offscreen(offscreen);
  brancher_.set_offscreen(offscreen);
}

} // namespace guidart
