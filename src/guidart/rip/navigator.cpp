#include "guidart/rip/navigator.h"

#include "guidart/model/exceptions.h"

#include <algorithm>
#include <set>

namespace guidart {
namespace {

class Navigator {
public:
  /// At the `distrusted` steps, an event gets its enablers even though it seems possible.
  Navigator(const GuiModel& model, std::set<Key>& distrusted, Journey& journey)
      : model_(model), distrusted_(distrusted), journey_(journey) {}

  void run(const std::vector<Key>& events, double patience) {
    const Key setup = model_.setup_of(events);
    bool goes_on = note_step(setup, journey_.session->start(patience, model_.setup_name(setup)));
    for (const Key step : setup != 0 ? model_.at(setup).via : std::vector<Key>{}) {
      goes_on = goes_on && reach_and_perform(model_.at(step));
    }
    if (events.empty() || events.front() == setup) {
      journey_.complete = goes_on;
      return;
    }
    // A key can always be pressed, so whether it needs its enablers cannot be seen.
    if (const Event& first = model_.at(events.front());
        first.use == Use::alone && first.needs_enabling) {
      distrusted_.insert(key_of(first.id, journey_.trace.size()));
    }
    for (std::size_t i = 0; i < events.size() && goes_on; ++i) {
      goes_on = reach_and_perform(model_.at(events[i]));
      journey_.complete = i + 1 == events.size() && journey_.trace.back().event == events[i] &&
                          journey_.reaction.ending != Ending::refused;
    }
  }

  /// The step whose event looked possible behind its closed menu and was not, or 0.
  [[nodiscard]] Key misjudged() const { return misjudged_; }

private:
  bool reach_and_perform(const Event& event) {
    const Key step_id = key_of(event.id, journey_.trace.size());
    const bool detour =
        !event.via.empty() && (distrusted_.contains(step_id) || !seems_possible(event));
    if (detour && !std::ranges::all_of(
                      event.via, [&](Key step) { return reach_and_perform(model_.at(step)); })) {
      return false;
    }
    const bool goes_on = note_step(event.id, journey_.session->perform(event));
    if (journey_.reaction.ending == Ending::refused && !detour && !event.via.empty()) {
      misjudged_ = step_id;
    }
    return goes_on;
  }

  [[nodiscard]] bool seems_possible(const Event& event) const {
    const Scene& scene = journey_.session->scene();
    const Scene::Item* item = scene.find(event.widget);
    if (!event.menus.empty() && !event.needs_enabling) {
      // Its window is all that it needs, and its menu may not be filled or up to date yet.
      item = scene.find(event.menus.front());
    }
    return item != nullptr && scene.obstacle(*item) == nullptr;
  }

  bool note_step(Key event, Reaction reaction) {
    const State& state = journey_.session->scene().state();
    journey_.trace.push_back({event, reaction.ending, reaction.running() ? state.hash() : 0});
    if (reaction.running()) {
      journey_.states.push_back(state);
    }
    journey_.reaction = std::move(reaction);
    return journey_.reaction.running();
  }

  const GuiModel& model_;
  std::set<Key>& distrusted_;
  Journey& journey_;
  Key misjudged_ = 0;
};

} // namespace

std::optional<KnownProblem> Journey::problem() const {
  std::optional<Reaction> failure = reaction.failed() ? std::optional(reaction) : std::nullopt;
  // The page is not to blame for stumbling over a request that was held back.
  if (reaction.running() && held_back().empty()) {
    failure = new_exception(states.size() > 1 ? states[states.size() - 2] : State{}, states.back());
  }
  return failure ? std::optional(KnownProblem{events_of(trace, trace.size()), *failure})
                 : std::nullopt;
}

std::vector<SharedWidget> Journey::held_back() const {
  std::vector<SharedWidget> held;
  for (std::size_t i = 0; reaction.running() && i < states.back().widgets().size(); ++i) {
    const Placed& placed = states.back().widgets()[i];
    if (placed.widget->is_held_back() &&
        (states.size() < 2 || states[states.size() - 2].find(placed.key) == nullptr)) {
      held.push_back(placed.widget);
    }
  }
  return held;
}

Journey travel(Driver& driver, const GuiModel& model, const std::vector<Key>& events,
               const Aliases& aliases) {
  // A failed attempt leaves its mark on the application, so each new one starts afresh.
  std::set<Key> distrusted;
  double patience = 1;
  while (true) {
    Journey journey{std::make_unique<Session>(driver, aliases)};
    Navigator navigator(model, distrusted, journey);
    navigator.run(events, patience);
    const Key last = journey.trace.back().event;
    if (journey.reaction.ending == Ending::hung && patience == 1 &&
        !model.knows_problem(last, journey.reaction) && last != 0) {
      patience = confirming_patience;
    } else if (navigator.misjudged() == 0 || !distrusted.insert(navigator.misjudged()).second) {
      return journey;
    }
  }
}

} // namespace guidart
