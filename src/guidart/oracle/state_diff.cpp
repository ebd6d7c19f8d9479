#include "guidart/oracle/state_diff.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <set>

namespace guidart {
namespace {

/// The lines that `other` has as often as `text` does.
std::string shared_lines(const std::string& text, const std::string& other) {
  std::vector<std::string> lines = split(text, '\n');
  std::map<std::string, int> surplus;
  for (const std::string& line : lines) {
    ++surplus[line];
  }
  for (const std::string& line : split(other, '\n')) {
    --surplus[line];
  }
  std::erase_if(lines, [&](const std::string& line) { return surplus[line] != 0; });
  return join(lines, "\n");
}

void diff_properties(const Placed& expected, const Widget& actual, std::vector<Mismatch>& found) {
  const Widget& old = *expected.widget;
  // A command that became another kind of widget lacks properties without having changed.
  const bool same_role = old.role == actual.role;
  for (const auto& [name, value] : old.properties) {
    if (name == "order") {
      // A row that came, went or changed is a widget of its own, and is reported as that.
      Mismatch order{Mismatch::Kind::value, &expected, name, shared_lines(value, actual.get(name)),
                     shared_lines(actual.get(name), value)};
      if (order.expected != order.actual) {
        found.push_back(std::move(order));
      }
    } else if (value != actual.get(name) &&
               (same_role || actual.properties.contains(name) || name == "checked")) {
      found.push_back({Mismatch::Kind::value, &expected, name, value, actual.get(name)});
    }
  }
  for (const auto& [name, value] : actual.properties) {
    if (!old.properties.contains(name) && name != "order" && (same_role || name == "checked")) {
      found.push_back({Mismatch::Kind::value, &expected, name, "", value});
    }
  }
}

bool is_hidden(const Widget& widget) {
  // A tab whose bar is hidden still shows its page.
  return widget.is_not("visible") && !widget.is("selected");
}

/// Lists what `state` has and `other` lacks.
void diff_presence(const State& state, const State& other, bool is_expected,
                   std::vector<Mismatch>& found) {
  std::vector<const Placed*> alone;
  for (const Placed& placed : state.widgets()) {
    if (other.find(placed.key) == nullptr) {
      alone.push_back(&placed);
    }
  }
  if (alone.empty()) {
    return;
  }
  std::set<Key> wrappers;
  for (const Placed& placed : state.widgets()) {
    for (const Placed* outer = other.find(placed.key) != nullptr ? state.find(placed.parent)
                                                                 : nullptr;
         outer != nullptr && outer->parent != 0 && other.find(outer->key) == nullptr;
         outer = state.find(outer->parent)) {
      wrappers.insert(outer->key);
    }
  }
  for (const Placed* placed : alone) {
    const bool outermost = placed->parent == 0 || other.find(placed->parent) != nullptr ||
                           wrappers.contains(placed->parent);
    if (outermost && !is_hidden(*placed->widget)) {
      found.push_back(
          {wrappers.contains(placed->key) ? Mismatch::Kind::wrapper : Mismatch::Kind::value, placed,
           presence, is_expected ? "yes" : "no", is_expected ? "no" : "yes"});
    }
  }
}

} // namespace

std::vector<Mismatch> diff_states(const State& expected, const State& actual) {
  std::vector<Mismatch> found;
  if (expected.hash() == actual.hash()) {
    return found;
  }
  std::size_t shared = 0;
  for (const Placed& old : expected.widgets()) {
    const Placed* current = actual.find(old.key);
    if (current == nullptr) {
      continue;
    }
    ++shared;
    if (old.widget->hash != current->widget->hash) {
      diff_properties(old, *current->widget, found);
    }
    if (old.parent != current->parent) {
      found.push_back({Mismatch::Kind::moved, &old});
    }
  }
  // A finding is named by its first difference, and these only follow from the text or the items.
  std::ranges::stable_partition(found, [](const Mismatch& mismatch) {
    return mismatch.property != "cursor" && mismatch.property != "count" &&
           mismatch.property != "pixels";
  });
  if (shared < expected.widgets().size()) {
    diff_presence(expected, actual, true, found);
  }
  if (shared < actual.widgets().size()) {
    diff_presence(actual, expected, false, found);
  }
  return found;
}

bool lies_in(const State& state, Key key, Key outer) {
  for (const Placed* placed = state.find(key); placed != nullptr;
       placed = state.find(placed->parent)) {
    if (placed->key == outer) {
      return true;
    }
  }
  return key == outer;
}

} // namespace guidart
