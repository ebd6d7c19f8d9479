#include "guidart/oracle/matching.h"

#include <algorithm>
#include <array>
#include <set>

namespace guidart {
namespace {

/// A widget that has no partner yet. Its neighbours' keys are in the expected state's terms.
struct Loose {
  const Placed* placed = nullptr;
  Key parent = 0;
  Key window = 0;
  Key previous = 0;
  Key next = 0;
  /// Of the names of its children.
  Key content = 0;
  /// Whether both states have its window.
  bool in_shared_window = false;

  [[nodiscard]] const Widget& widget() const { return *placed->widget; }
};

struct Clue {
  /// 0 if the clue says nothing about the widget.
  Key (*of)(const Loose&);
  /// Whether equally many look-alikes on both sides are paired in their order.
  bool in_order = false;
  /// Whether a tie on it is worth telling the user.
  bool names = false;
};

/// A command stays the same command when it moves from a menu to a button.
std::string kind_of(const Widget& widget) { return widget.is_command() ? "command" : widget.role; }

const std::string& shown_name(const Widget& widget) {
  return widget.role == "label" ? widget.get("text") : widget.name();
}

Key unless_empty(const std::string& text, Key scope) { return text.empty() ? 0 : mix(scope, text); }
Key in_place(const Loose& loose) { return key_of(loose.parent, loose.widget().role); }
Key in_window(const Loose& loose) { return key_of(loose.window, kind_of(loose.widget())); }
Key anywhere(const std::string& text, const Loose& loose) {
  return loose.in_shared_window && loose.widget().is_command() ? unless_empty(text, 1) : 0;
}
Key beside(Key neighbour, const Loose& loose) {
  return loose.parent == 0 ? 0 : key_of(in_place(loose), neighbour);
}

// Strongest first.
const std::array<Clue, 14> clues{{
    {[](const Loose& it) {
       return key_of(in_place(it), it.widget().type, it.widget().id, shown_name(it.widget()));
     },
     true},
    {[](const Loose& it) { return unless_empty(it.widget().id, in_place(it)); }},
    {[](const Loose& it) { return unless_empty(shown_name(it.widget()), in_place(it)); }},
    {[](const Loose& it) { return it.content == 0 ? 0 : key_of(in_place(it), it.content); }},
    {[](const Loose& it) {
      return it.parent != 0 ? 0
                            : key_of(it.widget().type, it.widget().id, it.widget().get("visible"));
    }},
    {[](const Loose& it) { return unless_empty(it.widget().id, in_window(it)); }},
    {[](const Loose& it) { return unless_empty(shown_name(it.widget()), in_window(it)); }, false,
     true},
    {[](const Loose& it) { return anywhere(it.widget().id, it); }},
    {[](const Loose& it) { return anywhere(it.widget().get("label"), it); }, false, true},
    {[](const Loose& it) { return unless_empty(it.widget().get("tooltip"), in_window(it)); }},
    {[](const Loose& it) {
      return unless_empty(it.widget().get("shortcut") + it.widget().get("icon"), in_place(it));
    }},
    {[](const Loose& it) {
       return it.widget().is_command() ? 0
                                       : key_of(in_window(it), it.widget().type, it.widget().id,
                                                shown_name(it.widget()));
     },
     true},
    {[](const Loose& it) { return beside(it.previous, it); }},
    {[](const Loose& it) { return beside(mix(it.next, "next"), it); }},
}};

/// The widgets of `state` that `other` lacks, in the order of the layout.
std::vector<Loose> loose_widgets(const State& state, const State& other) {
  std::vector<Loose> loose;
  if (std::ranges::all_of(state.widgets(), [&](const Placed& placed) {
        return other.find(placed.key) != nullptr;
      })) {
    return loose;
  }
  std::map<std::pair<Key, Key>, const Placed*> after;
  std::unordered_map<Key, Key> contents;
  std::vector<const Placed*> pending;
  for (const Placed& placed : state.widgets()) {
    if (placed.parent == 0 ||
        !after.emplace(std::pair(placed.parent, placed.previous), &placed).second ||
        (placed.previous != 0 && state.find(placed.previous) == nullptr)) {
      pending.push_back(&placed);
    }
    contents[placed.parent] += unless_empty(shown_name(*placed.widget), 0);
  }
  while (!pending.empty()) {
    const Placed* placed = pending.back();
    pending.pop_back();
    const auto next = after.find({placed->parent, placed->key});
    // One complaint is never another under a new name.
    if (other.find(placed->key) == nullptr && !placed->widget->is_complaint()) {
      loose.push_back({placed, placed->parent, placed->window, placed->previous,
                       next != after.end() ? next->second->key : 0, contents[placed->key],
                       other.find(placed->window) != nullptr});
    }
    for (const auto entry : {next, after.find({placed->key, 0})}) {
      if (entry != after.end()) {
        pending.push_back(entry->second);
        after.erase(entry);
      }
    }
  }
  return loose;
}

class Matcher {
public:
  Matcher(std::vector<Loose> expected, std::vector<Loose> actual)
      : expected_(std::move(expected)), actual_(std::move(actual)) {}

  template <typename Clues> Matching run(const Clues& ranked) {
    // Each pair can make a stronger clue apply to its children and its neighbours.
    while (!expected_.empty() && !actual_.empty() &&
           std::ranges::any_of(ranked, [&](const Clue& clue) { return apply(clue); })) {
    }
    for (const Loose& loose : expected_) {
      if (tied_.contains(loose.placed->key)) {
        matching_.ambiguous.push_back(loose.placed->key);
      }
    }
    return std::move(matching_);
  }

private:
  bool apply(const Clue& clue) {
    std::map<Key, std::array<std::vector<const Loose*>, 2>> groups;
    for (const Loose& loose : expected_) {
      groups[clue.of(loose)][0].push_back(&loose);
    }
    for (const Loose& loose : actual_) {
      groups[clue.of(loose)][1].push_back(&loose);
    }
    groups.erase(0);
    Aliases pairs;
    for (const auto& [value, sides] : groups) {
      const auto& [old, current] = sides;
      const bool decided = old.size() == current.size() && (old.size() == 1 || clue.in_order);
      for (std::size_t i = 0; i < old.size() && !current.empty(); ++i) {
        if (decided && !tied_.contains(old[i]->placed->key)) {
          pairs[current[i]->placed->key] = old[i]->placed->key;
        } else if (clue.names && old[i]->widget().is_command() && !has_loose_parent(*old[i])) {
          tied_.insert(old[i]->placed->key);
        }
      }
    }
    take(pairs);
    return !pairs.empty();
  }

  /// Its parent may yet be paired, and that would settle the tie.
  [[nodiscard]] bool has_loose_parent(const Loose& child) const {
    return std::ranges::any_of(
        expected_, [&](const Loose& loose) { return loose.placed->key == child.parent; });
  }

  void take(const Aliases& pairs) {
    std::set<Key> found;
    for (const auto& [actual, expected] : pairs) {
      matching_.pairs[actual] = expected;
      found.insert(expected);
    }
    std::erase_if(expected_, [&](const Loose& loose) { return found.contains(loose.placed->key); });
    std::erase_if(actual_, [&](const Loose& loose) { return pairs.contains(loose.placed->key); });
    for (Loose& loose : actual_) {
      for (Key* key : {&loose.parent, &loose.window, &loose.previous, &loose.next}) {
        if (const auto pair = pairs.find(*key); pair != pairs.end()) {
          *key = pair->second;
        }
      }
    }
  }

  std::vector<Loose> expected_;
  std::vector<Loose> actual_;
  std::set<Key> tied_;
  Matching matching_;
};

} // namespace

Matching match_widgets(const State& expected, const State& actual) {
  std::vector<Loose> gone = loose_widgets(expected, actual);
  return gone.empty() ? Matching{}
                      : Matcher(std::move(gone), loose_widgets(actual, expected)).run(clues);
}

Aliases match_commands(const std::vector<Placed>& gone, const std::vector<Placed>& added) {
  const auto loosen = [](const std::vector<Placed>& widgets) {
    std::vector<Loose> loose;
    loose.reserve(widgets.size());
    for (const Placed& placed : widgets) {
      loose.push_back({.placed = &placed, .in_shared_window = true});
    }
    return loose;
  };
  const std::array<Clue, 2> by_name{
      {{[](const Loose& it) { return anywhere(it.widget().id, it); }},
       {[](const Loose& it) { return anywhere(it.widget().get("label"), it); }}}};
  return Matcher(loosen(gone), loosen(added)).run(by_name).pairs;
}

} // namespace guidart
