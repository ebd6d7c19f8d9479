#pragma once

#include "guidart/model/event.h"
#include "guidart/oracle/scene.h"

#include <set>

namespace guidart {

/// The user's say in which events there are.
struct EventSettings {
  /// Events whose names mention one of these are never performed.
  std::vector<std::string> avoid;
  /// What to type into the fields whose paths mention each key. The longest key wins.
  std::map<std::string, std::string> texts;

  [[nodiscard]] bool avoids(const Event& event) const;
};

/// An event that a widget has.
struct Offer {
  Event event;
  /// Why it is not to be performed now. Empty if it is.
  std::string obstacle;
};

/// The events of the usable windows of `scene`, in the order of the layout, leaving out the
/// containers in `skipped`. With `menu`, only those directly in that menu.
std::vector<Offer> list_offers(const Scene& scene, const EventSettings& settings,
                               const std::set<Key>& skipped, Key menu = 0);

/// The windows and tabs that are not in `catalog` and only repeat one that is, as New Window and
/// New Tab make them. Exploring those would never end.
std::set<Key> find_copies(const Scene& scene, const State& catalog);

} // namespace guidart
