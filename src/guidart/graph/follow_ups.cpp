#include "guidart/graph/follow_ups.h"

namespace guidart {
namespace {

constexpr std::size_t most_buttons = 3;

/// Those of `buttons` that are likeliest to read the field whose event is at `position`.
std::vector<std::size_t> buttons_for(const GuiModel& model, std::size_t position,
                                     const std::vector<std::size_t>& buttons) {
  if (buttons.size() <= most_buttons) {
    return buttons;
  }
  std::vector<std::size_t> chosen;
  if (const auto next = std::ranges::upper_bound(buttons, position); next != buttons.end()) {
    chosen.push_back(*next);
  }
  for (const std::size_t button : buttons) {
    if (model.events()[button].kind == EventKind::closes_window && chosen.size() < most_buttons) {
      chosen.push_back(button);
    }
  }
  return chosen;
}

} // namespace

Graph follow_up_graph(const GuiModel& model) {
  const std::vector<Event>& events = model.events();
  std::map<Key, std::vector<std::size_t>> keys_by_widget;
  std::map<Key, std::vector<std::size_t>> buttons_by_window;
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Event& event = events[i];
    const Placed* placed = model.catalog.find(event.widget);
    if (event.ending == Ending::hung || placed == nullptr) {
      continue;
    }
    if (event.action == "press" && event.use == Use::alone) {
      keys_by_widget[in_setup(event.widget, event.setup)].push_back(i);
    } else if (event.action == "click" && event.use == Use::paired &&
               placed->widget->role == "button") {
      buttons_by_window[in_setup(event.window, event.setup)].push_back(i);
    }
  }

  Graph graph(events.size());
  for (std::size_t i = 0; i < events.size(); ++i) {
    const Event& event = events[i];
    const bool gives_input = event.action == "fill" || event.action == "type" ||
                             event.action == "select" ||
                             (event.action == "select-all" && event.use == Use::paired);
    if (!gives_input || event.use == Use::written || event.kind != EventKind::system ||
        event.ending != Ending::running) {
      continue;
    }
    graph.vertices.insert(i);
    for (const std::size_t key : keys_by_widget[in_setup(event.widget, event.setup)]) {
      graph.successors[i].insert(key);
    }
    const Key selecting = in_setup(event_id(event.widget, "select-all"), event.setup);
    if (event.action == "fill" && event.input.find('\n') != std::string::npos &&
        model.find(selecting) != nullptr) {
      graph.successors[i].insert(model.position_of(selecting));
    }
    for (const std::size_t button :
         buttons_for(model, i, buttons_by_window[in_setup(event.window, event.setup)])) {
      if (event.use == Use::alone) {
        graph.successors[i].insert(button);
      }
    }
  }
  return graph;
}

} // namespace guidart
