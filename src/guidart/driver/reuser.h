#pragma once

#include "guidart/driver/shortcut_driver.h"

namespace guidart {

/// The shortcut for a driver that cannot fork, but can reset what it runs.
class Reuser : public ShortcutDriver {
public:
  Reuser(std::unique_ptr<Driver> inner, Shortcut& shortcut)
      : inner_(std::move(inner)), shortcut_(shortcut) {}

  Reaction start(double patience, const std::string& setup) override;
  Reaction perform(const Input& input) override;
  Reaction look(Snapshot& snapshot) override { return believed(inner_->look(snapshot), 0); }
  Abilities abilities() override { return inner_->abilities(); }
  Picture picture() override { return inner_->picture(); }
  Counters counters() override { return inner_->counters(); }
  BuildFacts describe() override { return inner_->describe(); }
  void renew() override { restarts_left_ = 0; }

private:
  Reaction believed(Reaction reaction, Key event);

  std::unique_ptr<Driver> inner_;
  Shortcut& shortcut_;
  int restarts_left_ = 0;
};

} // namespace guidart
