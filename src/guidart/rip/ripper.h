#pragma once

#include "guidart/driver/pool.h"
#include "guidart/rip/budget.h"
#include "guidart/rip/visit.h"

#include <unordered_set>

namespace guidart {

/// Explores an application: performs each event once, from the start state, and notes what it
/// opens, closes and enables. The model that it builds does not depend on the number of workers.
class Ripper {
public:
  /// Adds to `model`. With `aliases`, the application is a later build than the model's.
  Ripper(GuiModel& model, Pool& pool, EventSettings settings, Progress& progress,
         Budget budget = {}, Aliases aliases = {});

  /// Throws a ToolError if the application does not start or offers nothing to do.
  void rip();

  /// Looks for new events after each of `sequences`, and explores all that they lead to.
  void explore_after(const std::vector<std::vector<Key>>& sequences);

  /// Explores the events that an earlier budget left out, and adds what the user has written since.
  void catch_up();

  /// Leaves alone the events of the widgets that the model has now.
  void keep_to_new_widgets() { old_widgets_ = model_.catalog; }

  /// The `sight` of every widget in every state that was visited.
  [[nodiscard]] const std::unordered_set<Key>& sights() const { return sights_; }
  /// The events that changed nothing when they were tried.
  [[nodiscard]] const std::vector<Key>& idle_events() const { return idle_events_; }
  [[nodiscard]] std::size_t launches() const { return launches_; }

private:
  /// Returns how many were visited within the budget.
  std::size_t visit_all(const std::vector<std::vector<Key>>& sequences);
  void explore_pending();
  void explore_setups(const std::vector<Key>& setups);
  void explore_edits(Key setup);
  void enable_the_rest();

  void absorb(const Visit& visit);
  void add_events(const Visit& visit, const std::vector<Key>& via);
  /// Why the event of `offer`, which is `depth` steps from the start, is not added. Empty if it is.
  [[nodiscard]] std::string reason_to_leave(const Offer& offer, std::size_t depth) const;
  void learn_effect(const Visit& visit);
  void give_up(const Event& event, const std::string& reason);
  void conclude();

  GuiModel& model_;
  Pool& pool_;
  EventSettings settings_;
  Progress& progress_;
  Budget budget_;
  Aliases aliases_;
  State old_widgets_;

  std::vector<Key> pending_;
  std::set<Key> given_up_;
  /// Events that are kept only if they do something, and those that did nothing.
  std::set<Key> guesses_;
  std::set<Key> wrong_guesses_;
  /// Events that were disabled or hidden when they were seen, in that order.
  std::vector<Event> wanted_;
  std::map<Key, Unexplored> unexplored_;
  std::map<Key, bool> menus_;
  /// For each event, those outside menus that were possible after it.
  std::map<Key, std::set<Key>> possible_after_;
  std::unordered_set<Key> sights_;
  std::vector<Key> idle_events_;
  std::size_t launches_ = 0;
};

/// Names one widget with one set of values.
inline Key sight(const Placed& placed) { return mix(placed.key, placed.widget->hash); }

} // namespace guidart
