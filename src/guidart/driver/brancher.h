#pragma once

#include "guidart/driver/shortcut_driver.h"

#include <chrono>

namespace guidart {

/// A driver that launches the application rarely. It remembers the inputs since the last start with
/// their results, and gives those again for as long as the next test takes the same inputs. Where
/// the two part, it goes on in a fork of the application as it was there. So tests that come in the
/// order of their prefixes walk the tree of prefixes, and none of them has to know.
class Brancher : public ShortcutDriver {
public:
  Brancher(std::unique_ptr<Driver> trunk, Shortcut& shortcut)
      : trunk_(std::move(trunk)), shortcut_(shortcut) {}

  Reaction start(double patience, const std::string& setup) override;
  Reaction perform(const Input& input) override;
  Reaction look(Snapshot& snapshot) override;
  Abilities abilities() override;
  Picture picture() override;
  Key screen_hash() override;
  Counters counters() override;
  BuildFacts describe() override;
  void set_offscreen(bool offscreen) override;

  void renew() override { path_.clear(); }
  [[nodiscard]] std::string relaunch_reason() const override { return relaunch_reason_; }

private:
  using Clock = std::chrono::steady_clock;

  struct Point {
    Input input;
    Reaction reaction;
    Snapshot snapshot;
    enum class Fork { untried, frozen, refused } fork = Fork::untried;
    /// What its input took the last time.
    Clock::duration cost{};
    /// All the time that went into getting here from a frozen application.
    Clock::duration spent{};
  };

  Point launch();
  Point take(const Input& input);
  void look_at(Point& point);
  /// Makes the running application stand at the cursor, and forgets what came after.
  void rewind();
  void relaunch();
  [[nodiscard]] bool is_worth_freezing();
  void freeze_at_cursor();
  [[nodiscard]] std::size_t last_frozen() const;
  [[nodiscard]] std::size_t frozen_count() const;
  [[noreturn]] void give_up(Key event, const Reaction& reaction);

  std::unique_ptr<Driver> trunk_;
  Shortcut& shortcut_;
  double patience_ = 1;
  std::string setup_;
  /// The start, and each input since.
  std::vector<Point> path_;
  /// The point that the caller has come to.
  std::size_t cursor_ = 0;
  /// Whether an application runs that stands at the end of the path.
  bool running_ = false;
  std::size_t starts_ = 0;
  std::size_t starts_left_ = 0;
  Clock::duration quickest_fork_ = std::chrono::seconds(1);
  int hangs_in_a_row_ = 0;
  std::string relaunch_reason_;
};

} // namespace guidart
