#include "guidart/rip/visit.h"

#include "guidart/oracle/state_diff.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr std::size_t widgets_read_for_menus = 6000;

bool shows(const State& state, Key window) {
  const Placed* placed = state.find(window);
  return placed != nullptr && placed->widget->is("visible");
}

bool lies_directly_in(const Offer& offer, Key menu) {
  return !offer.event.menus.empty() && offer.event.menus.back() == menu;
}

Key summary_of(const std::vector<Offer>& offers, Key menu) {
  Key summary = 0;
  for (const Offer& offer : offers) {
    summary =
        lies_directly_in(offer, menu) ? key_of(summary, offer.event.id, offer.obstacle) : summary;
  }
  return summary;
}

/// A menu that has never changed on opening may still be waiting to enable an item.
bool is_worth_opening(const Offer& menu, const std::vector<Offer>& offers,
                      const VisitGuide& guide) {
  const auto known = guide.menus.find(menu.event.widget);
  return known == guide.menus.end() || known->second ||
         std::ranges::any_of(offers, [&](const Offer& offer) {
           return lies_directly_in(offer, menu.event.widget) &&
                  guide.model.find(offer.event.id) == nullptr &&
                  (offer.obstacle.empty() || offer.obstacle == "it is disabled");
         });
}

void add_widgets(const Scene& scene, const VisitGuide& guide, Visit& visit) {
  for (const Placed& placed : scene.state().widgets()) {
    const auto holds = [&](Key copy) { return lies_in(scene.state(), placed.key, copy); };
    if (guide.model.catalog.find(placed.key) == nullptr &&
        std::ranges::none_of(visit.copies, holds)) {
      visit.widgets.push_back(placed);
    }
  }
}

/// Each opening costs a look at all widgets. Where that is too much for all the menus that have
/// been open before, each visit takes its own few of them.
std::set<Key> menus_to_reopen(const VisitGuide& guide, const Visit& visit) {
  std::vector<Key> menus;
  // Opening the menus is most of a visit's cost, and events that are not paired rarely change them.
  if (visit.events.size() == 1 && guide.model.at(visit.events[0]).use == Use::alone) {
    return {};
  }
  menus.reserve(guide.menus.size());
  for (const auto& [menu, changes] : guide.menus) {
    menus.push_back(menu);
  }
  const auto is_dull = [&](Key menu) {
    const auto offer = std::ranges::find(visit.offers, menu, [](const Offer& any) {
      return any.event.kind == EventKind::opens_menu ? any.event.widget : 0;
    });
    return !guide.menus.at(menu) &&
           (offer == visit.offers.end() || !is_worth_opening(*offer, visit.offers, guide));
  };
  // An application may go on running with no window.
  const std::size_t most = 1 + (guide.is_hurried ? 0 : widgets_read_for_menus) /
                                   (1 + visit.journey.states.back().widgets().size());
  std::vector<Key> costly = menus;
  std::erase_if(costly, is_dull);
  const Key seed = visit.events.empty() ? 0 : visit.events.back();
  std::ranges::sort(costly, {}, [seed](Key menu) { return mix(seed, menu); });
  std::set<Key> chosen(menus.begin(), menus.end());
  for (std::size_t i = most; i < costly.size(); ++i) {
    chosen.erase(costly[i]);
  }
  return chosen;
}

void look_behind_menus(const VisitGuide& guide, Visit& visit) {
  Session& session = *visit.journey.session;
  std::vector<Offer>& offers = visit.offers;
  const std::set<Key> reopened = menus_to_reopen(guide, visit);
  for (std::size_t i = 0; i < offers.size(); ++i) {
    const Event menu = offers[i].event;
    if (menu.kind != EventKind::opens_menu || !offers[i].obstacle.empty() ||
        (guide.menus.contains(menu.widget) && !reopened.contains(menu.widget)) ||
        !is_worth_opening(offers[i], offers, guide)) {
      continue;
    }
    Reaction reaction = session.open_menu(menu);
    visit.menus[menu.widget] = false;
    if (reaction.running()) {
      const std::vector<Offer> shown =
          list_offers(session.scene(), guide.settings, {visit.copies, menu.setup, {}, menu.widget});
      if (summary_of(shown, menu.widget) != summary_of(offers, menu.widget)) {
        visit.menus[menu.widget] = true;
        std::erase_if(offers,
                      [&](const Offer& offer) { return lies_directly_in(offer, menu.widget); });
        offers.insert(offers.begin() + static_cast<std::ptrdiff_t>(i) + 1, shown.begin(),
                      shown.end());
        add_widgets(session.scene(), guide, visit);
      }
      reaction = session.close_menus();
    }
    if (reaction.failed()) {
      visit.menu_problem = {events_of(visit.journey.trace, visit.journey.trace.size()), reaction};
      visit.menu_problem->events.push_back(menu.id);
    }
    if (!reaction.running() && reaction.ending != Ending::refused) {
      return;
    }
  }
}

Visit visit_with(Driver& driver, const VisitGuide& guide, const std::vector<Key>& events) {
  Visit visit{events, travel(driver, guide.model, events, guide.aliases)};
  if (visit.journey.complete && visit.journey.reaction.running()) {
    const Scene& scene = visit.journey.session->scene();
    visit.copies = find_copies(scene, guide.model.catalog);
    visit.usable_windows = scene.usable_windows();
    visit.cut = scene.was_cut();
    visit.offers = list_offers(
        scene, guide.settings,
        {visit.copies, guide.model.setup_of(events), visit.journey.session->abilities()});
    add_widgets(scene, guide, visit);
    look_behind_menus(guide, visit);
  }
  visit.journey.session.reset();
  return visit;
}

} // namespace

std::vector<Key> opened_windows(const Visit& visit) {
  const std::vector<State>& states = visit.journey.states;
  std::vector<Key> opened;
  for (const Key window : visit.usable_windows) {
    if (states.size() > 1 && !shows(states[states.size() - 2], window) &&
        !visit.copies.contains(window)) {
      opened.push_back(window);
    }
  }
  return opened;
}

EventKind kind_of(const Event& event, const Visit& visit) {
  if (!visit.journey.reaction.running()) {
    return visit.journey.reaction.ending == Ending::exited ? EventKind::closes_window
                                                           : EventKind::system;
  }
  const State& after = visit.journey.states.back();
  const std::vector<Key> opened = opened_windows(visit);
  if (!shows(after, event.window)) {
    return EventKind::closes_window;
  }
  if (opened.empty()) {
    return EventKind::system;
  }
  return after.find(opened.back())->widget->is("modal") ? EventKind::opens_modal
                                                        : EventKind::opens_modeless;
}

Visit pay_visit(Worker& worker, const VisitGuide& guide, const std::vector<Key>& events) {
  Visit visit;
  const bool branched =
      worker.try_branching([&](Driver& driver) { visit = visit_with(driver, guide, events); })
          .branched;
  return branched && visit.journey.reaction.ending != Ending::exited
             ? std::move(visit)
             : visit_with(worker.fresh(), guide, events);
}

} // namespace guidart
