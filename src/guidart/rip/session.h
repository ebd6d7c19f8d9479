#pragma once

#include "guidart/driver/driver.h"
#include "guidart/model/event.h"
#include "guidart/oracle/identity.h"

namespace guidart {

/// How much longer the deadlines are when something is tried again to be sure of it.
constexpr double confirming_patience = 3;

/// One launch of the application, in terms of events and keys.
class Session {
public:
  explicit Session(Driver& driver, Aliases aliases = {})
      : driver_(driver), identifier_(std::move(aliases)) {}

  Reaction start(double patience, const std::string& setup = {});

  /// Opens the menus and tabs that lie before the event's widget, wherever this build has them,
  /// and performs the event. `hint` is a state that has the widget, to recognise one that appears
  /// renamed when its menu opens. After a refusal, no menu is left open.
  Reaction perform(const Event& event, const State* hint = nullptr);

  /// Leaves the menu of `event` open.
  Reaction open_menu(const Event& event);
  Reaction close_menus();

  /// Gives each widget the key of its match in `expected`, for the rest of the launch.
  /// Returns the expected widgets whose match is ambiguous.
  std::vector<Key> adopt(const State& expected);

  Abilities abilities() { return driver_.abilities(); }

  /// As of the latest reaction that left the application running.
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Aliases& aliases() const { return identifier_.aliases(); }

private:
  Reaction act(const Event& event, const State* hint, bool reaching);
  Reaction give(const Input& input);
  Reaction look();
  Reaction refuse(std::string reason);
  [[nodiscard]] const Scene::Item* innermost_menu(const Event& event) const;

  Driver& driver_;
  Identifier identifier_;
  Snapshot snapshot_;
  Scene scene_;
};

} // namespace guidart
