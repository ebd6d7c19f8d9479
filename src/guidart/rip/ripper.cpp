#include "guidart/rip/ripper.h"

#include "guidart/model/text.h"
#include "guidart/rip/dialogs.h"
#include "guidart/rip/enabling.h"
#include "guidart/rip/forms.h"
#include "guidart/rip/scripts.h"
#include "guidart/rip/untestable.h"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <utility>

namespace guidart {
namespace {

constexpr std::size_t most_events = 5000;
constexpr std::size_t most_rows_compared = 500;
constexpr std::size_t most_steps_to_an_event = 6;
constexpr std::size_t most_forms_in_a_row = 3;
// Visits of one batch cannot use what the others learn. The size is fixed to keep the model so too.
constexpr std::size_t batch_size = 32;
constexpr Budget::Seconds slowest_visit{5};
constexpr const char* nothing_tried = "nothing that was tried";

bool has(const std::vector<Key>& keys, Key key) {
  return std::ranges::find(keys, key) != keys.end();
}

/// A sequence that enables an event counts as one step, however long it is.
std::size_t depth_after(const GuiModel& model, const std::vector<Key>& via) {
  std::size_t depth = 0;
  for (const Key step : std::set(via.begin(), via.end())) {
    depth = std::max(depth, 1 + depth_after(model, model.at(step).via));
  }
  return depth;
}

/// By convention, a command that opens a window ends in an ellipsis. Those get every second place,
/// so that a budget ends with windows found, and with other events tried too.
std::vector<std::vector<Key>> with_windows_early(const GuiModel& model,
                                                 const std::vector<std::vector<Key>>& wave) {
  std::multimap<std::size_t, std::vector<Key>> by_turn;
  std::array<std::size_t, 2> turns{};
  for (const std::vector<Key>& sequence : wave) {
    const std::string& name = model.at(sequence.front()).name;
    by_turn.emplace(turns.at(name.ends_with("...") || name.ends_with("…") ? 1 : 0)++, sequence);
  }
  std::vector<std::vector<Key>> ordered;
  std::ranges::copy(std::views::values(by_turn), std::back_inserter(ordered));
  return ordered;
}

std::string never(const std::string& obstacle) {
  return obstacle == "it is disabled" ? nothing_tried + std::string(" enables it")
         : obstacle == "it is hidden" ? nothing_tried + std::string(" shows it")
                                      : obstacle;
}

} // namespace

Ripper::Ripper(GuiModel& model, Pool& pool, EventSettings settings, Progress& progress,
               Budget budget, Aliases aliases)
    : model_(model), pool_(pool), settings_(std::move(settings)), progress_(progress),
      budget_(budget), aliases_(std::move(aliases)) {
  for (const Unexplored& entry : model.unexplored) {
    unexplored_[entry.id] = entry;
  }
}

void Ripper::rip() {
  Visit start;
  // A menu that crashes the application ends a visit, and the next one goes on after that menu.
  do {
    pool_.for_each(1, [&](Worker& worker, std::size_t) {
      start = pay_visit(worker, {model_, settings_, aliases_, menus_}, {});
      return true;
    });
    if (!start.journey.complete) {
      fail_to_start(start.journey.reaction);
    }
    expect_checks_to_pass(start.journey.states.front());
    model_.start_windows = start.usable_windows;
    absorb(start);
  } while (start.menu_problem && launches_ < batch_size);
  const std::vector<Key> setups = add_scripts(model_, pool_, settings_, aliases_);
  explore_pending();
  explore_edits(0);
  explore_setups(setups);
  enable_the_rest();
  if (!budget_.is_spent()) {
    expect_something_to_do(model_);
  }
}

void Ripper::explore_setups(const std::vector<Key>& setups) {
  for (const Key setup : setups) {
    explore_after({{setup}});
    explore_edits(setup);
  }
}

void Ripper::explore_edits(Key setup) {
  explore_after(sequences_after_an_edit(model_, setup));
  std::set<std::vector<Key>> sent;
  for (std::size_t round = 0; round < (settings_.grows_from_input ? most_forms_in_a_row : 1);
       ++round) {
    std::vector<std::vector<Key>> forms =
        settings_.grows_from_input
            ? sequences_that_send_forms(model_, setup)
            : sequences_that_send_dialogs(model_, setup, edit_of_document(model_, setup));
    std::erase_if(forms, [&](const std::vector<Key>& form) { return !sent.insert(form).second; });
    explore_after(forms);
    std::ranges::copy_if(forms, std::back_inserter(model_.forms), [this](const auto& form) {
      return form.size() > 2 && !model_.is_listed(form);
    });
  }
}

void Ripper::enable_the_rest() {
  std::erase_if(wanted_, [this](const Event& event) {
    return model_.find(event.id) != nullptr || given_up_.contains(event.id);
  });
  if (!wanted_.empty() && !budget_.is_spent()) {
    explore_after(search_for_enablers(pool_, {model_, settings_, aliases_, menus_}, wanted_,
                                      budget_, progress_));
  }
}

void Ripper::explore_after(const std::vector<std::vector<Key>>& sequences) {
  progress_.extend(sequences.size());
  visit_all(sequences);
  explore_pending();
  conclude();
}

void Ripper::catch_up() {
  std::set<std::vector<Key>> ways;
  for (const Unexplored& entry : model_.unexplored) {
    if (entry.postponed) {
      ways.insert(entry.via);
    }
  }
  const std::vector<Key> setups = add_scripts(model_, pool_, settings_, aliases_);
  if (!ways.empty() || !setups.empty()) {
    progress_.begin("Ripping", 0);
    explore_after({ways.begin(), ways.end()});
    explore_edits(0);
    explore_setups(setups);
    enable_the_rest();
    progress_.finish(counted(model_.events().size(), "event"));
  }
}

std::size_t Ripper::visit_all(const std::vector<std::vector<Key>>& sequences) {
  std::size_t done = 0;
  const Budget stopwatch;
  std::atomic<std::size_t> paid = 0;
  const auto is_hurried = [&] {
    const auto visits = static_cast<double>(paid);
    return visits > 0 && budget_.is_short_of(stopwatch.elapsed() / visits *
                                             (static_cast<double>(sequences.size()) - visits));
  };
  while (done < sequences.size() && !budget_.is_spent()) {
    std::vector<Visit> visits(std::min(batch_size, sequences.size() - done));
    pool_.for_each(visits.size(), [&](Worker& worker, std::size_t i) {
      if (budget_.is_spent()) {
        return false;
      }
      visits[i] = pay_visit(worker, {model_, settings_, aliases_, menus_, is_hurried()},
                            sequences[done + i]);
      ++paid;
      progress_.advance();
      return true;
    });
    for (std::size_t i = 0; i < visits.size() && !visits[i].journey.trace.empty(); ++i, ++done) {
      absorb(visits[i]);
    }
  }
  return done;
}

void Ripper::explore_pending() {
  while (!pending_.empty()) {
    // Paired events go first, and among them keys go last, so that the way to a window is its
    // command.
    std::ranges::stable_partition(pending_,
                                  [this](Key id) { return model_.at(id).action != "press"; });
    const auto others = std::ranges::stable_partition(
        pending_, [this](Key id) { return model_.at(id).use == Use::paired; });
    const auto end = others.begin() == pending_.begin() ? others.end() : others.begin();
    std::vector<std::vector<Key>> wave;
    std::transform(pending_.begin(), end, std::back_inserter(wave),
                   [](Key id) { return std::vector{id}; });
    pending_.erase(pending_.begin(), end);
    if (budget_.is_short_of(slowest_visit * static_cast<double>(wave.size()))) {
      wave = with_windows_early(model_, wave);
    }
    for (std::size_t i = visit_all(wave); i < wave.size(); ++i) {
      const Event event = model_.at(wave[i].front());
      give_up(event, "the budget ran out");
      unexplored_[event.id].postponed = true;
      unexplored_[event.id].via =
          event.via.empty() && event.setup != 0 ? std::vector{event.setup} : event.via;
    }
  }
}

void Ripper::absorb(const Visit& visit) {
  ++launches_;
  const Journey& journey = visit.journey;
  if (const std::optional<KnownProblem> problem = journey.problem()) {
    model_.add_problem(*problem);
  }
  const bool is_first_try = visit.events.size() == 1 &&
                            !possible_after_.contains(visit.events[0]) &&
                            model_.at(visit.events[0]).windows_after.empty();
  if (is_first_try && guesses_.contains(visit.events[0]) &&
      (!journey.complete || journey.changed_nothing())) {
    wrong_guesses_.insert(visit.events[0]);
    model_.remove(visit.events[0]);
    return;
  }
  if (!journey.complete) {
    if (is_first_try && model_.at(visit.events[0]).use != Use::written) {
      give_up(model_.at(visit.events[0]), "it could not be performed: " + journey.reaction.detail);
    }
    return;
  }
  for (const State& state : journey.states) {
    std::ranges::transform(state.widgets(), std::inserter(sights_, sights_.end()), sight);
  }
  if (!visit.widgets.empty()) {
    std::map<Key, Placed> widgets;
    for (const auto* list : {&model_.catalog.widgets(), &visit.widgets}) {
      std::ranges::for_each(*list,
                            [&](const Placed& placed) { widgets.emplace(placed.key, placed); });
    }
    std::vector<Placed> merged;
    std::ranges::transform(widgets, std::back_inserter(merged),
                           [](const auto& entry) { return entry.second; });
    model_.catalog = State(std::move(merged), 0);
  }
  for (const auto& [menu, changes] : visit.menus) {
    menus_[menu] |= changes;
  }
  for (const Key copy : visit.copies) {
    unexplored_[copy] = {copy, journey.states.back().path_of(copy),
                         "it is another copy of a window or a tab"};
  }
  if (visit.cut) {
    unexplored_[0] = {0, "the widgets past the first 20,000", "a snapshot holds no more"};
  }
  if (is_first_try) {
    learn_effect(visit);
  }
  const bool is_start = visit.events.empty() || model_.at(visit.events[0]).is_setup();
  add_events(visit, is_start ? std::vector<Key>{} : visit.events);
  if (visit.menu_problem && std::ranges::all_of(visit.menu_problem->events, [&](Key id) {
        return model_.find(id) != nullptr;
      })) {
    model_.add_problem(*visit.menu_problem);
  }
}

void Ripper::learn_effect(const Visit& visit) {
  Event& event = *model_.find(visit.events[0]);
  event.kind = event.is_setup() ? EventKind::opens_modeless : kind_of(event, visit);
  event.ending = visit.journey.reaction.ending;
  event.windows_after = visit.usable_windows;
  if (visit.journey.changed_nothing() && event.use == Use::paired) {
    idle_events_.push_back(event.id);
  }
  std::set<Key>& possible = possible_after_[event.id];
  for (const Offer& offer : visit.offers) {
    if (offer.obstacle.empty() && offer.event.menus.empty()) {
      possible.insert(offer.event.id);
    }
  }
}

std::string Ripper::reason_to_leave(const Offer& offer, std::size_t depth) const {
  return !offer.obstacle.empty()                 ? never(offer.obstacle)
         : depth > most_steps_to_an_event        ? "it takes more than 6 steps to reach"
         : model_.events().size() >= most_events ? "the model has 5,000 events already"
                                                 : "";
}

void Ripper::add_events(const Visit& visit, const std::vector<Key>& via) {
  const std::vector<Key> opened = opened_windows(visit);
  const std::size_t depth = depth_after(model_, via);
  // An odd input gives known widgets odd content, and with it events that are only more of the
  // same.
  std::set<Key> known_widgets;
  for (const Event& event : model_.events()) {
    if (!via.empty() && model_.at(via.back()).use != Use::paired &&
        event.setup == model_.setup_of(via)) {
      known_widgets.insert(event.widget);
    }
  }
  const bool is_odd =
      settings_.grows_from_input && !via.empty() && model_.at(via.back()).is_odd_input();
  for (const Offer& offer : visit.offers) {
    Event event = offer.event;
    if (model_.find(event.id) != nullptr || given_up_.contains(event.id) ||
        old_widgets_.find(event.widget) != nullptr ||
        (offer.is_guess && wrong_guesses_.contains(event.id)) ||
        known_widgets.contains(event.widget) || (is_odd && !has(opened, event.window))) {
      continue;
    }
    if (const std::string reason = reason_to_leave(offer, depth); !reason.empty()) {
      // A widget that cannot be used is listed once, and not for each odd input.
      if (event.use == Use::paired && !offer.is_guess) {
        unexplored_.try_emplace(event.id, Unexplored{event.id, event.name, reason});
        if (reason.starts_with(nothing_tried) &&
            std::ranges::count(wanted_, event.id, &Event::id) == 0) {
          wanted_.push_back(event);
        }
      }
      continue;
    }
    if (offer.is_guess) {
      guesses_.insert(event.id);
    } else {
      guesses_.erase(event.id);
    }
    // The only way into a window has to be part of sequences, or none would lead there.
    if (Event* last = via.size() == 1 ? model_.find(via.back()) : nullptr;
        last != nullptr && last->use == Use::alone && has(opened, event.window) &&
        event.action == "close" && !last->is_odd_input()) {
      last->use = Use::paired;
    }
    event.via = via;
    event.needs_enabling = !via.empty() && !has(opened, event.window);
    if (Event* last = via.empty() ? nullptr : model_.find(via.back());
        last != nullptr && has(opened, event.window) && !has(last->windows_after, event.window) &&
        !has(last->may_open, event.window)) {
      last->may_open.push_back(event.window);
    }
    if (event.kind != EventKind::opens_menu) {
      pending_.push_back(event.id);
      progress_.extend(1);
    }
    unexplored_.erase(event.id);
    model_.add(std::move(event));
  }
}

void Ripper::give_up(const Event& event, const std::string& reason) {
  const Key id = event.id;
  unexplored_[id] = {id, event.name, reason};
  given_up_.insert(id);
  std::erase_if(model_.problems,
                [id](const KnownProblem& problem) { return has(problem.events, id); });
  model_.remove(id);
}

void Ripper::conclude() {
  std::set<Key> windows_used;
  for (const Event& event : model_.events()) {
    windows_used.insert(event.window);
  }
  for (const auto& [id, possible] : possible_after_) {
    Event& event = *model_.find(id);
    event.disables.clear();
    for (const Event& other : model_.events()) {
      if (event.use == Use::paired && other.use == Use::paired && other.setup == event.setup &&
          other.menus.empty() && !other.needs_enabling && has(event.windows_after, other.window) &&
          !possible.contains(other.id)) {
        event.disables.push_back(other.id);
      }
    }
  }
  for (const Placed& placed : model_.catalog.widgets()) {
    unexplored_.erase(placed.key);
    if (const std::string& count = placed.widget->get("count");
        !count.empty() && std::stoull(count) > most_rows_compared) {
      unexplored_[placed.key] = {placed.key, model_.catalog.path_of(placed.key),
                                 "only its first 500 rows, and their number, are compared"};
    }
    if (placed.parent == 0 && !windows_used.contains(placed.key)) {
      unexplored_[placed.key] = {placed.key, model_.catalog.path_of(placed.key),
                                 "no event that was tried opens this window"};
    }
  }
  for (const std::string& name : settings_.own_events) {
    unexplored_.erase(key_of(name));
    if (std::ranges::count(model_.events(), name, &Event::name) == 0) {
      unexplored_[key_of(name)] = {
          key_of(name), name, "it is under `events` in the configuration, and no widget took it"};
    }
  }
  model_.unexplored.clear();
  for (const auto& [id, entry] : unexplored_) {
    model_.unexplored.push_back(entry);
  }
  std::ranges::sort(model_.unexplored, {},
                    [](const Unexplored& entry) { return std::tie(entry.reason, entry.what); });
}

} // namespace guidart
