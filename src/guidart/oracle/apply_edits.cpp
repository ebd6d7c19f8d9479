#include "guidart/oracle/apply_edits.h"

#include "guidart/oracle/state_diff.h"

#include <algorithm>

namespace guidart {
namespace {

using Widgets = std::map<Key, Placed>;

void change_value(Placed& placed, const Edit& edit) {
  Widget widget = *placed.widget;
  std::string& value = widget.properties[edit.difference.property];
  value.replace(edit.hunk.from.begin, edit.hunk.from.end - edit.hunk.from.begin,
                edit.hunk.to.of(edit.difference.actual));
  if (value.empty()) {
    widget.properties.erase(edit.difference.property);
  }
  placed.widget = share(std::move(widget));
}

/// Widgets that moved out of a removed container go where the actual state has them, with the new
/// containers around them.
void take_place(Widgets& widgets, const State& actual, Key key) {
  for (const Placed* placed = actual.find(key); placed != nullptr;
       placed = actual.find(placed->parent)) {
    const auto [entry, is_new] = widgets.emplace(placed->key, *placed);
    if (!is_new && placed->key != key) {
      return;
    }
    entry->second = {placed->key, placed->parent, placed->window, placed->previous,
                     entry->second.widget};
  }
}

} // namespace

State apply_edits(const State& expected, const State& actual, const std::vector<Edit>& edits) {
  Widgets widgets;
  for (const Placed& placed : expected.widgets()) {
    widgets[placed.key] = placed;
  }
  // Backwards, so that each hunk's place in its value is still right.
  for (auto edit = edits.rbegin(); edit != edits.rend(); ++edit) {
    const Key key = edit->difference.key;
    if (edit->difference.property != presence) {
      change_value(widgets.at(key), *edit);
    } else if (actual.find(key) == nullptr) {
      std::erase_if(widgets, [&](const auto& entry) {
        return actual.find(entry.first) == nullptr && lies_in(expected, entry.first, key);
      });
    } else {
      for (const Placed& placed : actual.widgets()) {
        if (expected.find(placed.key) == nullptr && lies_in(actual, placed.key, key)) {
          take_place(widgets, actual, placed.key);
        }
      }
    }
  }
  for (const Placed& placed : expected.widgets()) {
    if (placed.parent != 0 && widgets.contains(placed.key) && !widgets.contains(placed.parent)) {
      take_place(widgets, actual, placed.key);
    }
  }
  std::vector<Placed> result;
  for (auto& [key, placed] : widgets) {
    if (const Placed* current = actual.find(key);
        current != nullptr && current->parent == placed.parent) {
      placed.previous = current->previous;
    }
    result.push_back(placed);
  }
  const bool has_active = widgets.contains(actual.active_window());
  return {std::move(result), has_active ? actual.active_window() : expected.active_window()};
}

} // namespace guidart
