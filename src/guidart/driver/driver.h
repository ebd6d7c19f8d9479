#pragma once

#include "guidart/model/build_facts.h"
#include "guidart/model/counters.h"
#include "guidart/model/error.h"
#include "guidart/model/reaction.h"
#include "guidart/model/screenshot.h"
#include "guidart/model/snapshot.h"

#include <functional>
#include <optional>
#include <stdexcept>

namespace guidart {

struct Input {
  Handle handle = 0;
  /// An event's action, or "dismiss" to close the open menus.
  std::string action;
  std::string text;
  /// It only leads to the step's own event, as opening a menu does. The date stands still for it,
  /// so that a command that moved to a deeper menu changes no clock.
  bool reaching = false;
  /// The event that it is, or leads to. 0 if it has none.
  Key event = 0;

  [[nodiscard]] bool does_same_as(const Input& other) const {
    return handle == other.handle && action == other.action && text == other.text &&
           reaching == other.reaching;
  }
};

/// As much as the oracles L1 to L4 compare.
enum class Extent { widget, active_window, visible_windows, all_windows };

/// The driver's own machinery has failed, and is replaced at the next start. Try the test again.
class DriverLost : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

inline ToolError unknown_setup(const std::string& name) {
  return {ExitStatus::usage, "the baseline has the set-up " + name + ", and the settings do not",
          "Put it back into guidart.toml, or record the baseline again."};
}

/// One worker's means to run an application. Nothing of a toolkit crosses this interface.
/// `start` and `perform` return once the application has settled, ended, or missed its deadline.
/// Destroying a driver stops all that it started.
class Driver {
public:
  virtual ~Driver() = default;

  /// Ends the previous launch and starts the application afresh. Until the next start, deadlines
  /// are `patience` times as long as configured. It is `refused` if it runs but shows no window.
  /// `setup` names the arguments and fixtures to start with, or is empty.
  virtual Reaction start(double patience, const std::string& setup) = 0;
  virtual Reaction perform(const Input& input) = 0;
  /// Fills `snapshot` if the application survives being looked at.
  virtual Reaction look(Snapshot& snapshot) = 0;
  /// Reads no more than `extent`, only to learn what that costs. `widget` is of the latest look, or
  /// 0. Nothing if the driver can only read all.
  virtual std::optional<Snapshot> glance(Extent /*extent*/, Handle /*widget*/) {
    return std::nullopt;
  }
  /// Of the widgets of the latest look.
  virtual Abilities abilities() = 0;

  virtual Picture picture() = 0;
  /// Another whenever that picture is, and may be much quicker to get.
  virtual Key screen_hash() { return key_of(picture().pixels); }
  /// Where in that picture the widgets of the latest look lie.
  virtual std::map<Handle, Area> areas() { return {}; }
  /// Code coverage, also of an application that has just quit. Ask only at the end of a test.
  virtual Counters counters() { return {}; }
  /// About the running application. Throws a ToolError if it is not the build that it seems to be.
  virtual BuildFacts describe() = 0;

  /// Whether its shortcut is `restart`, and not `branch`.
  [[nodiscard]] virtual bool reuses() const { return false; }
  /// Like `start`, but it resets what is running instead of launching it again.
  virtual Reaction restart(double patience, const std::string& setup) {
    return start(patience, setup);
  }

  /// Later launches do without the display, if the toolkit can. `describe` says whether it does.
  virtual void set_offscreen(bool /*offscreen*/) {}
  /// Like `start`, for an application that is going to be frozen.
  virtual Reaction start_to_branch(double patience, const std::string& setup) {
    return start(patience, setup);
  }
  /// Sets the running application aside, to be forked by `branch`. If this is refused, it runs on.
  virtual Reaction freeze() { return {Ending::refused, "the application's toolkit cannot branch"}; }
  /// Ends all that came after frozen application number `depth`, undoes what that has changed, and
  /// goes on in a fork of it. It is refused if something cannot be undone. An earlier one may still
  /// do.
  virtual Reaction branch(std::size_t /*depth*/, double /*patience*/) { return {Ending::refused}; }
};

using DriverFactory = std::function<std::unique_ptr<Driver>()>;

} // namespace guidart
