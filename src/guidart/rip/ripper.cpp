#include "guidart/rip/ripper.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <utility>

namespace guidart {
namespace {

constexpr std::size_t most_events = 5000;
constexpr std::size_t most_rows_compared = 500;
constexpr std::size_t most_steps_to_an_event = 6;
// Visits of one batch cannot use what the others learn. The size is fixed to keep the model so too.
constexpr std::size_t batch_size = 32;

bool has(const std::vector<Key>& keys, Key key) {
  return std::ranges::find(keys, key) != keys.end();
}

bool shows(const State& state, Key window) {
  const Placed* placed = state.find(window);
  return placed != nullptr && placed->widget->is("visible");
}

/// The usable windows that the last step of `visit` made visible.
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

std::string never(const std::string& obstacle) {
  return obstacle == "it is disabled" ? "nothing that was tried enables it"
         : obstacle == "it is hidden" ? "nothing that was tried shows it"
                                      : obstacle;
}

} // namespace

void fail_to_start(const Reaction& reaction) {
  const std::string output =
      reaction.output.empty() ? "" : "Its last output:\n" + reaction.output + "\n";
  if (reaction.ending == Ending::crashed) {
    throw ToolError(
        ExitStatus::cannot_test, "the application does not start: " + reaction.detail,
        output +
            "If it starts outside guidart, it needs something that the sandbox hides: add that "
            "to `mounts` or `environment` in guidart.toml.");
  }
  throw ToolError(
      ExitStatus::cannot_test,
      "the application opens no window" +
          (reaction.ending == Ending::refused ? "" : ": " + reaction.detail),
      output +
          "Check that the command shows a Qt Widgets or GTK 3 window when you run it yourself." +
          (reaction.ending == Ending::hung ? " If it is just slow, raise `start` under [deadlines]."
                                           : ""));
}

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
    model_.start_windows = start.usable_windows;
    absorb(start);
  } while (start.menu_problem && launches_ < batch_size);
  if (std::ranges::all_of(model_.events(),
                          [](const Event& event) { return event.action == "close"; })) {
    throw ToolError(
        ExitStatus::cannot_test, "the application's window offers nothing to do",
        "guidart found no enabled button, menu or field in it. Check `avoid` in guidart.toml, and "
        "whether the application needs a document or a service before it can be used.");
  }
  explore_pending();
  explore_after(sequences_after_an_edit());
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
  if (!ways.empty()) {
    progress_.begin("Ripping", 0);
    explore_after({ways.begin(), ways.end()});
    explore_after(sequences_after_an_edit());
    progress_.finish(counted(model_.events().size(), "event"));
  }
}

/// Copy needs a selection, and New asks only about a changed document: both need text first.
std::vector<std::vector<Key>> Ripper::sequences_after_an_edit() const {
  const auto edit = std::ranges::find_if(model_.events(), [&](const Event& event) {
    return event.action == "type" && event.kind == EventKind::system &&
           event.ending == Ending::running &&
           model_.catalog.find(event.widget)->widget->role == "text area" &&
           event.window == start_window;
  });
  std::vector<std::vector<Key>> sequences;
  for (const Event& event : model_.events()) {
    if (edit != model_.events().end() && event.window == edit->window &&
        event.kind != EventKind::opens_menu && event.ending != Ending::hung &&
        !has(event.via, edit->id) &&
        model_.catalog.find(event.widget)->widget->get("checked").empty()) {
      sequences.push_back({edit->id, event.id});
    }
  }
  return sequences;
}

std::size_t Ripper::visit_all(const std::vector<std::vector<Key>>& sequences) {
  std::size_t done = 0;
  while (done < sequences.size() && !budget_.is_spent()) {
    std::vector<Visit> visits(std::min(batch_size, sequences.size() - done));
    pool_.for_each(visits.size(), [&](Worker& worker, std::size_t i) {
      if (budget_.is_spent()) {
        return false;
      }
      visits[i] = pay_visit(worker, {model_, settings_, aliases_, menus_}, sequences[done + i]);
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
    std::vector<std::vector<Key>> wave;
    for (const Key id : std::exchange(pending_, {})) {
      wave.push_back({id});
    }
    for (std::size_t i = visit_all(wave); i < wave.size(); ++i) {
      const Event event = model_.at(wave[i].front());
      give_up(event, "the budget ran out");
      unexplored_[event.id].postponed = true;
      unexplored_[event.id].via = event.via;
    }
  }
}

void Ripper::absorb(const Visit& visit) {
  ++launches_;
  const Journey& journey = visit.journey;
  if (journey.reaction.failed()) {
    model_.add_problem({events_of(journey.trace, journey.trace.size()), journey.reaction});
  }
  const bool is_first_try = visit.events.size() == 1 &&
                            !possible_after_.contains(visit.events[0]) &&
                            model_.at(visit.events[0]).windows_after.empty();
  if (!journey.complete) {
    if (is_first_try) {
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
  add_events(visit, visit.events);
  if (visit.menu_problem && std::ranges::all_of(visit.menu_problem->events, [&](Key id) {
        return model_.find(id) != nullptr;
      })) {
    model_.add_problem(*visit.menu_problem);
  }
}

void Ripper::learn_effect(const Visit& visit) {
  Event& event = *model_.find(visit.events[0]);
  event.kind = kind_of(event, visit);
  event.ending = visit.journey.reaction.ending;
  event.windows_after = visit.usable_windows;
  if (visit.journey.changed_nothing()) {
    idle_events_.push_back(event.id);
  }
  std::set<Key>& possible = possible_after_[event.id];
  for (const Offer& offer : visit.offers) {
    if (offer.obstacle.empty() && offer.event.menus.empty()) {
      possible.insert(offer.event.id);
    }
  }
}

void Ripper::add_events(const Visit& visit, const std::vector<Key>& via) {
  const std::vector<Key> opened = opened_windows(visit);
  for (const Offer& offer : visit.offers) {
    Event event = offer.event;
    if (model_.find(event.id) != nullptr || given_up_.contains(event.id) ||
        old_widgets_.find(event.widget) != nullptr) {
      continue;
    }
    const std::string reason = !offer.obstacle.empty() ? never(offer.obstacle)
                               : visit.journey.trace.size() > most_steps_to_an_event + 1
                                   ? "it takes more than 6 steps to reach"
                               : model_.events().size() >= most_events
                                   ? "the model has 5,000 events already"
                                   : "";
    if (!reason.empty()) {
      unexplored_.try_emplace(event.id, Unexplored{event.id, event.name, reason});
      continue;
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
      if (other.menus.empty() && !other.needs_enabling && has(event.windows_after, other.window) &&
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
  model_.unexplored.clear();
  for (const auto& [id, entry] : unexplored_) {
    model_.unexplored.push_back(entry);
  }
  std::ranges::sort(model_.unexplored, {},
                    [](const Unexplored& entry) { return std::tie(entry.reason, entry.what); });
}

} // namespace guidart
