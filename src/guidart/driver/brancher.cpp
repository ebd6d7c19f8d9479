#include "guidart/driver/brancher.h"

#include <algorithm>
#include <utility>

namespace guidart {
namespace {

// Forks share whatever chance decided in their launch. So a launch serves few tests at first, and
// more as the work goes on: a small suite then still meets a fault that only some launches have.
constexpr std::size_t fewest_starts_of_a_launch = 8;
constexpr std::size_t most_starts_of_a_launch = 400;
// With the pages that the new fork has to copy, and its end.
constexpr int forks_in_a_freeze = 8;
constexpr int most_hangs_in_a_row = 3;

constexpr const char* start_is_lost = "the launch to branch from went wrong";

bool has_same_handles(const Snapshot& left, const Snapshot& right) {
  return std::ranges::equal(left.nodes, right.nodes, {}, &Node::handle, &Node::handle);
}

} // namespace

Reaction Brancher::start(double patience, const std::string& setup) {
  patience_ = patience;
  relaunch_reason_.clear();
  cursor_ = 0;
  if (std::exchange(setup_, setup) != setup || path_.empty() || starts_left_ == 0) {
    path_.clear();
    path_.push_back(launch());
    starts_left_ = std::clamp(starts_ / 2, fewest_starts_of_a_launch, most_starts_of_a_launch);
  }
  ++starts_;
  --starts_left_;
  return path_.front().reaction;
}

Reaction Brancher::perform(const Input& input) {
  if (const std::string obstacle = shortcut_.obstacle(input.event); !obstacle.empty()) {
    throw BranchLost(obstacle);
  }
  if (cursor_ + 1 == path_.size() || !path_[cursor_ + 1].input.does_same_as(input)) {
    rewind();
    if (is_worth_freezing()) {
      freeze_at_cursor();
    }
    path_.push_back(take(input));
    hangs_in_a_row_ = input.reaching ? hangs_in_a_row_ : 0;
  }
  return path_[++cursor_].reaction;
}

Reaction Brancher::look(Snapshot& snapshot) {
  snapshot = path_.at(cursor_).snapshot;
  return {};
}

Abilities Brancher::abilities() {
  rewind();
  return trunk_->abilities();
}

Picture Brancher::picture() {
  rewind();
  return trunk_->picture();
}

Key Brancher::screen_hash() {
  rewind();
  return trunk_->screen_hash();
}

Counters Brancher::counters() {
  if (path_.at(cursor_).reaction.ending != Ending::exited) {
    rewind();
  }
  return trunk_->counters();
}

BuildFacts Brancher::describe() {
  rewind();
  return trunk_->describe();
}

void Brancher::set_offscreen(bool offscreen) {
  trunk_->set_offscreen(offscreen);
  renew();
}

Brancher::Point Brancher::launch() {
  running_ = false;
  Point point{.reaction = trunk_->start_to_branch(patience_, setup_)};
  if (point.reaction.running()) {
    look_at(point);
  }
  if (!point.reaction.running()) {
    renew();
    shortcut_.distrust(0, start_is_lost);
    throw BranchLost(start_is_lost);
  }
  if (const Reaction freezing = trunk_->freeze(); !freezing.running()) {
    renew();
    shortcut_.distrust(0, freezing.ending == Ending::refused ? freezing.detail : start_is_lost);
    throw BranchLost(shortcut_.obstacle());
  }
  point.fork = Point::Fork::frozen;
  return point;
}

Brancher::Point Brancher::take(const Input& input) {
  const Clock::time_point began = Clock::now();
  Point point{input, trunk_->perform(input)};
  if (point.reaction.running() || point.reaction.ending == Ending::refused) {
    look_at(point);
  }
  running_ = point.reaction.running() || point.reaction.ending == Ending::refused;
  if (point.reaction.failed()) {
    give_up(input.event, point.reaction);
  }
  point.cost = Clock::now() - began;
  return point;
}

void Brancher::look_at(Point& point) {
  if (Reaction looking = trunk_->look(point.snapshot); !looking.running()) {
    point.reaction = std::move(looking);
  }
}

void Brancher::rewind() {
  if (running_ && cursor_ + 1 == path_.size()) {
    return;
  }
  path_.resize(cursor_ + 1);
  running_ = false;
  const Clock::time_point began = Clock::now();
  Reaction forking = trunk_->branch(frozen_count() - 1, patience_);
  // What cannot be undone may have come only after an earlier freeze, as a dialog's watch has.
  while (forking.ending == Ending::refused && frozen_count() > 1) {
    path_[last_frozen()].fork = Point::Fork::refused;
    forking = trunk_->branch(frozen_count() - 1, patience_);
  }
  if (!forking.running()) {
    relaunch_reason_ = forking.ending == Ending::refused ? forking.detail : start_is_lost;
    relaunch();
  }
  quickest_fork_ = std::min(quickest_fork_, Clock::now() - began);
  for (std::size_t at = last_frozen(); at < cursor_;) {
    const Point again = take(path_[++at].input);
    if (again.reaction.ending != path_[at].reaction.ending ||
        !has_same_handles(again.snapshot, path_[at].snapshot)) {
      path_.resize(at);
      running_ = false;
      throw BranchLost("the same steps gave other widgets the second time");
    }
  }
  running_ = true;
}

/// It is not known how many more tests will come this way. Freezing once the way has cost as much
/// as freezing does is never more than twice as dear as the best choice.
bool Brancher::is_worth_freezing() {
  Point& point = path_[cursor_];
  for (std::size_t at = last_frozen() + 1; at <= cursor_; ++at) {
    point.spent += path_[at].cost;
  }
  return point.fork == Point::Fork::untried && point.spent >= forks_in_a_freeze * quickest_fork_;
}

std::size_t Brancher::last_frozen() const {
  std::size_t at = cursor_;
  while (path_[at].fork != Point::Fork::frozen) {
    --at;
  }
  return at;
}

void Brancher::relaunch() {
  const Point root = launch();
  if (!has_same_handles(root.snapshot, path_.front().snapshot) ||
      !trunk_->branch(0, patience_).running()) {
    renew();
    throw BranchLost(relaunch_reason_);
  }
  for (std::size_t i = 1; i < path_.size(); ++i) {
    path_[i].fork = Point::Fork::untried;
  }
}

void Brancher::freeze_at_cursor() {
  const Reaction freezing = trunk_->freeze();
  path_[cursor_].fork = freezing.running() ? Point::Fork::frozen : Point::Fork::refused;
  if (freezing.ending == Ending::refused) {
    return;
  }
  if (!freezing.running() || !trunk_->branch(frozen_count() - 1, patience_).running()) {
    path_[cursor_].fork = Point::Fork::refused;
    running_ = false;
    throw BranchLost("the application could not be forked in the middle of a test");
  }
}

std::size_t Brancher::frozen_count() const {
  return static_cast<std::size_t>(std::ranges::count(path_, Point::Fork::frozen, &Point::fork));
}

void Brancher::give_up(Key event, const Reaction& reaction) {
  const bool hung = reaction.ending == Ending::hung;
  const std::string reason = hung ? "an event hung in a branch" : "an event crashed in a branch";
  hangs_in_a_row_ += hung ? 1 : 0;
  if (event != 0) {
    shortcut_.distrust(event, reason);
  }
  if (hangs_in_a_row_ >= most_hangs_in_a_row) {
    shortcut_.distrust(0, "the application keeps hanging in branches");
  }
  throw BranchLost(reason);
}

} // namespace guidart
