#include "guidart/model/state.h"

#include "guidart/model/text.h"

#include <algorithm>

namespace guidart {
namespace {

/// A window with no title goes by what it says.
std::string message_in(const State& state, Key window) {
  for (const Placed& placed : state.widgets()) {
    const Placed* before = placed.window == window ? state.find(placed.previous) : nullptr;
    if (placed.window == window && placed.widget->role == "label" &&
        !placed.widget->get("text").empty() &&
        (before == nullptr || before->widget->role != "label")) {
      return " \"" + one_line(placed.widget->get("text"), 30) + "\"";
    }
  }
  return {};
}

std::string own_name(const State& state, const Placed& placed) {
  const Widget& widget = *placed.widget;
  if (widget.is_complaint() || widget.is_output()) {
    return widget.role + " \"" +
           one_line(widget.get(widget.is_output() ? "name" : "complaint"), 300) + "\"";
  }
  if (widget.is_window() && widget.get("title").empty()) {
    return widget.role + message_in(state, placed.key);
  }
  if (widget.role == "label" && widget.name().empty() && !widget.get("text").empty()) {
    return "label \"" + one_line(widget.get("text"), 30) + "\"";
  }
  return widget.name().empty() ? widget.role : one_line(widget.name());
}

/// The containers that a user would mention on the way to a widget.
bool is_landmark(const Placed& container) {
  const Widget& widget = *container.widget;
  return widget.opens_menu() || widget.role == "tool bar" || widget.role == "status bar" ||
         (widget.is_window() && container.key != start_window) ||
         (widget.role == "tab" && widget.is("visible")) ||
         (widget.role == "group" && (!widget.get("label").empty() || widget.type == "row"));
}

} // namespace

State::State(std::vector<Placed> widgets, Key active_window)
    : widgets_(std::move(widgets)), active_window_(active_window), hash_(active_window) {
  std::ranges::sort(widgets_, {}, &Placed::key);
  for (const Placed& placed : widgets_) {
    hash_ = mix(hash_, placed.hash());
  }
}

const Placed* State::find(Key key) const {
  const auto found = std::ranges::lower_bound(widgets_, key, {}, &Placed::key);
  return found != widgets_.end() && found->key == key ? &*found : nullptr;
}

std::string State::path_of(Key key) const {
  const Placed* placed = find(key);
  if (placed == nullptr) {
    return {};
  }
  std::string path = key == start_window ? "main window" : own_name(*this, *placed);
  for (const Placed* outer = find(placed->parent); outer != nullptr; outer = find(outer->parent)) {
    if (is_landmark(*outer)) {
      const Widget& widget = *outer->widget;
      path.insert(0,
                  (widget.role.ends_with(" bar") ? widget.role : own_name(*this, *outer)) + " > ");
    }
  }
  return path;
}

} // namespace guidart
