#include "guidart/driver/worker.h"

#include "guidart/driver/brancher.h"
#include "guidart/driver/reuser.h"

namespace guidart {

Worker::Worker(const DriverFactory& make_driver, Shortcut& shortcut)
    : fresh_(make_driver()), shortcut_(shortcut) {
  if (fresh_->reuses()) {
    brancher_ = std::make_unique<Reuser>(make_driver(), shortcut);
  } else {
    brancher_ = std::make_unique<Brancher>(make_driver(), shortcut);
  }
}

Worker::Attempt Worker::try_branching(const std::function<void(Driver&)>& job) {
  if (std::string obstacle = shortcut_.obstacle(); !obstacle.empty()) {
    return {false, std::move(obstacle)};
  }
  try {
    job(*brancher_);
    return {true, brancher_->relaunch_reason()};
  } catch (const BranchLost& lost) {
    return {false, lost.what()};
  } catch (const DriverLost&) {
    brancher_->renew();
    throw;
  }
}

void Worker::set_offscreen(bool offscreen) {
  fresh_->set_offscreen(offscreen);
  brancher_->set_offscreen(offscreen);
}

} // namespace guidart
