#pragma once

#include "guidart/driver/worker.h"
#include "guidart/rip/navigator.h"
#include "guidart/rip/offers.h"

#include <optional>

namespace guidart {

/// All that one launch shows after some events, behind its menus too.
struct Visit {
  std::vector<Key> events;
  Journey journey;
  std::vector<Offer> offers;
  /// Every widget seen, copies aside.
  std::vector<Placed> widgets;
  std::vector<Key> usable_windows;
  std::set<Key> copies;
  bool cut = false;
  /// For each menu that was opened, whether that changed its items.
  std::map<Key, bool> menus;
  std::optional<KnownProblem> menu_problem;
};

/// The usable windows that the last step of `visit` made visible.
std::vector<Key> opened_windows(const Visit& visit);

/// Of the event that was the last step of `visit`.
EventKind kind_of(const Event& event, const Visit& visit);

/// What earlier visits have learnt, and that saves this one from opening every menu again.
struct VisitGuide {
  const GuiModel& model;
  const EventSettings& settings;
  const Aliases& aliases;
  /// For each menu opened before, whether that changed its items.
  const std::map<Key, bool>& menus;
  /// The budget will not last for all visits, so each opens only one of those menus again.
  bool is_hurried = false;
};

/// In a branch if it can. That the application ends is believed only of a fresh start.
Visit pay_visit(Worker& worker, const VisitGuide& guide, const std::vector<Key>& events);

} // namespace guidart
