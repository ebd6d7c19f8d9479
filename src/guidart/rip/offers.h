#pragma once

#include "guidart/oracle/scene.h"
#include "guidart/rip/event_settings.h"

#include <set>

namespace guidart {

/// An event that a widget has.
struct Offer {
  Event event;
  /// Why it is not to be performed now. Empty if it is.
  std::string obstacle;
  /// It may well do nothing, and is then no event.
  bool is_guess = false;
};

struct OfferScope {
  /// Containers to leave out.
  std::set<Key> skipped;
  Key setup = 0;
  /// Without them, widgets have only the events of their roles.
  Abilities abilities;
  /// If set, only the events directly in this menu.
  Key menu = 0;
};

/// The events of the usable windows of `scene`, in the order of the layout.
std::vector<Offer> list_offers(const Scene& scene, const EventSettings& settings,
                               const OfferScope& scope);

/// The windows and tabs that are not in `catalog` and only repeat one that is, as New Window and
/// New Tab make them. Exploring those would never end.
std::set<Key> find_copies(const Scene& scene, const State& catalog);

} // namespace guidart
