#include "guidart/rip/enabling.h"

#include <algorithm>

namespace guidart {
namespace {

using Walk = std::vector<Key>;

constexpr std::size_t most_repeated_events = 60;
constexpr std::size_t repeats_of_a_button = 10;
constexpr std::size_t repeats_of_a_menu_item = 5;
constexpr std::size_t most_form_steps = 20;
constexpr std::size_t most_random_walks = 40;
constexpr std::size_t random_walks_for_an_event = 6;
constexpr std::size_t random_walk_length = 12;
constexpr std::size_t most_sequences_shortened = 20;

/// The walks to try from one set-up.
class Walker {
public:
  Walker(const GuiModel& model, Key setup, const std::set<Key>& windows)
      : model_(model), setup_(setup), windows_(windows) {
    for (const Event& event : model.events()) {
      if (event.setup == setup && event.use == Use::paired && event.kind != EventKind::opens_menu &&
          event.ending == Ending::running && event.action != "close") {
        events_.push_back(&event);
      }
    }
  }

  void add_repeats(std::vector<Walk>& walks) const {
    for (std::size_t count = 0; const Event* event : events_) {
      const bool may_add_up = event->action != "select" && event->action != "select-all" &&
                              role_of(*event) != "tab" &&
                              model_.catalog.find(event->widget)->widget->get("checked").empty();
      if (event->kind == EventKind::system && may_add_up &&
          (event->window == start_window || windows_.contains(event->window)) &&
          count++ < most_repeated_events) {
        walks.emplace_back(event->menus.empty() ? repeats_of_a_button : repeats_of_a_menu_item,
                           event->id);
      }
    }
  }

  void add_forms(std::vector<Walk>& walks) const {
    for (const Key window : windows_) {
      Walk walk;
      for (const Event* event : events_) {
        const bool ticks = role_of(*event) == "check box" &&
                           !model_.catalog.find(event->widget)->widget->is("checked");
        const bool fills = ticks || event->action == "type" || event->action == "increase" ||
                           (event->action == "select" && event->input == "1");
        if (event->window == window && event->kind == EventKind::system && fills &&
            walk.size() < most_form_steps) {
          walk.push_back(event->id);
        }
      }
      if (walk.size() > 1) {
        walks.push_back(std::move(walk));
      }
    }
  }

  void add_random_walks(std::vector<Walk>& walks) const {
    const std::size_t count =
        std::min(most_random_walks, random_walks_for_an_event * events_.size());
    for (std::size_t number = 0; number < count; ++number) {
      Walk walk;
      const std::vector<Key>* usable =
          setup_ != 0 ? &model_.at(setup_).windows_after : &model_.start_windows;
      while (walk.size() < random_walk_length) {
        std::vector<const Event*> possible;
        std::ranges::copy_if(events_, std::back_inserter(possible), [&](const Event* event) {
          return std::ranges::count(*usable, event->window) > 0;
        });
        if (possible.empty()) {
          break;
        }
        const Event* next = possible[key_of(number, walk.size()) % possible.size()];
        walk.push_back(next->id);
        usable = &next->windows_after;
      }
      if (!walk.empty()) {
        walks.push_back(std::move(walk));
      }
    }
  }

private:
  [[nodiscard]] const std::string& role_of(const Event& event) const {
    return model_.catalog.find(event.widget)->widget->role;
  }

  const GuiModel& model_;
  Key setup_;
  const std::set<Key>& windows_;
  std::vector<const Event*> events_;
};

std::vector<Walk> plan_walks(const GuiModel& model, const std::vector<Event>& wanted) {
  std::map<Key, std::set<Key>> windows_by_setup;
  for (const Event& event : wanted) {
    windows_by_setup[event.setup].insert(event.window);
  }
  std::vector<Walk> walks;
  for (const auto& [setup, windows] : windows_by_setup) {
    const Walker walker(model, setup, windows);
    walker.add_forms(walks);
    walker.add_repeats(walks);
    walker.add_random_walks(walks);
  }
  return walks;
}

bool is_offered(const Visit& visit, Key event) {
  return std::ranges::any_of(visit.offers, [&](const Offer& offer) {
    return offer.event.id == event && offer.obstacle.empty();
  });
}

bool looks_usable(const State& state, const Event& event) {
  const Placed* placed = state.find(event.widget);
  return placed != nullptr && !placed->widget->is_not("enabled") &&
         !placed->widget->is_not("visible") && state.find(placed->window)->widget->is("visible");
}

/// The steps of `visit` up to the first after which `event` seems possible. None if it never does.
Walk steps_that_enable(const GuiModel& model, const Visit& visit, const Event& event) {
  const Journey& journey = visit.journey;
  const std::size_t first = 1 + (event.setup != 0 ? model.at(event.setup).via.size() : 0);
  Walk steps;
  for (std::size_t step = first;
       journey.trace[0].event == event.setup && step < journey.states.size(); ++step) {
    steps.push_back(journey.trace[step].event);
    if ((looks_usable(journey.states[step], event) &&
         !looks_usable(journey.states[step - 1], event)) ||
        (step + 1 == journey.states.size() && is_offered(visit, event.id))) {
      return steps;
    }
  }
  return {};
}

/// Empty if `walk` does not enable `event` after all.
Walk shortened(Worker& worker, const VisitGuide& guide, Walk walk, Key event,
               const Budget& budget) {
  if (!is_offered(pay_visit(worker, guide, walk), event)) {
    return {};
  }
  for (std::size_t left_out = walk.size();
       left_out-- > 0 && walk.size() > 1 && !budget.is_spent();) {
    Walk shorter = walk;
    shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(left_out));
    if (is_offered(pay_visit(worker, guide, shorter), event)) {
      walk = std::move(shorter);
    }
  }
  return walk;
}

} // namespace

const Event* edit_of_document(const GuiModel& model, Key setup) {
  const auto edit = std::ranges::find_if(model.events(), [&](const Event& event) {
    return event.action == "type" && event.setup == setup && event.use == Use::paired &&
           event.kind == EventKind::system && event.ending == Ending::running &&
           model.catalog.find(event.widget)->widget->role == "text area" &&
           event.window == start_window;
  });
  return edit != model.events().end() ? &*edit : nullptr;
}

std::vector<Walk> sequences_after_an_edit(const GuiModel& model, Key setup) {
  const Event* edit = edit_of_document(model, setup);
  std::vector<std::vector<Key>> sequences;
  for (const Event& event : model.events()) {
    if (edit != nullptr && event.window == edit->window && event.setup == setup &&
        event.use == Use::paired && event.kind != EventKind::opens_menu &&
        event.ending != Ending::hung && std::ranges::count(event.via, edit->id) == 0 &&
        model.catalog.find(event.widget)->widget->get("checked").empty()) {
      sequences.push_back({edit->id, event.id});
    }
    const Key selecting = in_setup(event_id(event.widget, "select-all"), event.setup);
    if (event.action == "right-click" && event.setup == setup && event.opens_window() &&
        model.find(selecting) != nullptr) {
      sequences.push_back({selecting, event.id});
    }
  }
  return sequences;
}

std::vector<Walk> search_for_enablers(Pool& pool, const VisitGuide& guide,
                                      const std::vector<Event>& wanted, const Budget& budget,
                                      Progress& progress) {
  const std::vector<Walk> walks = plan_walks(guide.model, wanted);
  progress.extend(walks.size());
  // By walk, and then by the event that it enables.
  std::vector<std::map<Key, Walk>> found(walks.size());
  pool.for_each(walks.size(), [&](Worker& worker, std::size_t i) {
    const Visit visit = pay_visit(worker, guide, walks[i]);
    for (const Event& event : wanted) {
      if (Walk steps = steps_that_enable(guide.model, visit, event); !steps.empty()) {
        found[i][event.id] = std::move(steps);
      }
    }
    progress.advance();
    return !budget.is_spent();
  });

  std::map<Key, Walk> shortest;
  for (const std::map<Key, Walk>& hits : found) {
    for (const auto& [event, steps] : hits) {
      if (Walk& best = shortest[event]; best.empty() || steps.size() < best.size()) {
        best = steps;
      }
    }
  }
  // The events that one sequence enables mostly come together, so one of them stands for all.
  std::vector<Walk> sequences;
  std::vector<Key> goals;
  for (const Event& event : wanted) {
    if (shortest.contains(event.id) && sequences.size() < most_sequences_shortened &&
        std::ranges::count(sequences, shortest[event.id]) < 2) {
      sequences.push_back(shortest[event.id]);
      goals.push_back(event.id);
    }
  }
  const std::vector<Walk> whole = sequences;
  pool.for_each(sequences.size(), [&](Worker& worker, std::size_t i) {
    sequences[i] = shortened(worker, guide, whole[i], goals[i], budget);
    return true;
  });
  std::erase(sequences, Walk{});
  std::ranges::sort(sequences, {}, [](const Walk& walk) { return std::pair(walk.size(), walk); });
  sequences.erase(std::ranges::unique(sequences).begin(), sequences.end());
  return sequences;
}

} // namespace guidart
