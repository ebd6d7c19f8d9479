#pragma once

#include "guidart/model/event.h"
#include "guidart/model/state.h"

#include <algorithm>
#include <unordered_map>

namespace guidart {

/// Something that was seen but is not tested.
struct Unexplored {
  /// Of the event or the widget.
  Key id = 0;
  std::string what;
  std::string reason;
  /// Set if only a budget kept it from being explored. It then shows after the events of `via`.
  bool postponed = false;
  std::vector<Key> via;
};

/// A crash or a hang of the good build.
struct KnownProblem {
  /// The steps that lead to it.
  std::vector<Key> events;
  Reaction reaction;
};

/// What ripping learnt about an application.
class GuiModel {
public:
  /// In the order of discovery, so an event's `via` comes before it, a set-up's aside.
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  [[nodiscard]] const Event* find(Key id) const;
  Event* find(Key id);
  [[nodiscard]] const Event& at(Key id) const { return events_[positions_.at(id)]; }
  [[nodiscard]] std::size_t position_of(Key id) const { return positions_.at(id); }
  void add(Event event);
  void remove(Key id);
  /// Keeps the shortest way to each problem.
  void add_problem(KnownProblem problem);
  /// Whether the good build has failed like this at `event`, which is 0 for the start.
  [[nodiscard]] bool knows_problem(Key event, const Reaction& reaction) const;

  [[nodiscard]] std::vector<std::string> names_of(const std::vector<Key>& ids) const;
  [[nodiscard]] std::size_t window_count() const;
  [[nodiscard]] Key setup_of(const std::vector<Key>& ids) const {
    return ids.empty() ? 0 : at(ids.front()).setup;
  }
  /// The name of a set-up, or nothing for 0.
  [[nodiscard]] std::string setup_name(Key setup) const {
    return setup != 0 ? at(setup).input : "";
  }
  /// Whether it is one of `sequences` or `forms`, and so not drawn from a graph.
  [[nodiscard]] bool is_listed(const std::vector<Key>& ids) const {
    return std::ranges::count(sequences, ids) + std::ranges::count(forms, ids) > 0;
  }
  /// Tests of a lower rank come first: shorter ones, and one that is listed counts as one event.
  [[nodiscard]] std::size_t rank_of(const std::vector<Key>& ids) const {
    return is_listed(ids) ? 1 : ids.size();
  }

  /// Every widget of every window, as it was first seen.
  State catalog;
  /// The windows that take input at the start.
  std::vector<Key> start_windows;
  std::vector<Unexplored> unexplored;
  std::vector<KnownProblem> problems;
  /// The tests that the user wrote, and the start of each set-up.
  std::vector<std::vector<Key>> sequences;
  /// Each form of several fields, filled in and sent. No pair of events gets past its checks.
  std::vector<std::vector<Key>> forms;

private:
  std::vector<Event> events_;
  std::unordered_map<Key, std::size_t> positions_;
};

} // namespace guidart
