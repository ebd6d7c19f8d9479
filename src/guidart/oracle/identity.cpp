#include "guidart/oracle/identity.h"

#include "guidart/oracle/words.h"

#include <algorithm>
#include <span>
#include <unordered_set>
#include <utility>

namespace guidart {
namespace {

/// A command's short numbers and signs are its name: "7", "+", "200%".
std::string stable_label(std::string_view label) {
  std::string stable;
  for (const Span& token : tokens_of(label)) {
    const std::string_view word = token.of(label);
    stable +=
        word.size() > 3 && (has_digit(word) || word.find('/') != std::string::npos) ? "#" : word;
  }
  return stable;
}

Key widget_key(const Widget& widget, Key parent) {
  const std::string& name = widget.role == "label" ? widget.get("text") : widget.name();
  return key_of(parent, widget.role,
                !widget.id.empty()                           ? widget.id
                : widget.is_command() || widget.opens_menu() ? stable_label(name)
                                                             : stable_words(name.substr(0, 200)));
}

/// `nodes` starts with the window. Message boxes are all alike but for their message.
Key window_key(std::span<const Node> nodes) {
  const Widget& window = *nodes.front().widget;
  Key key = key_of(window.role, window.type, window.id, stable_words(window.get("title")));
  const bool is_anonymous =
      window.type.find("Message") != std::string::npos || window.get("title").empty();
  for (std::size_t i = 1; is_anonymous && i < nodes.size() && nodes[i].parent != 0; ++i) {
    const Widget& widget = *nodes[i].widget;
    const std::string& text = widget.role == "label" ? widget.get("text") : widget.get("label");
    if (!text.empty()) {
      return mix(key, stable_words(text));
    }
  }
  return key;
}

} // namespace

std::string stable_words(std::string_view text) {
  std::string stable;
  for (const Span& token : tokens_of(text)) {
    const std::string_view word = token.of(text);
    if (is_one_word(word) && !has_digit(word) && word.find('/') == std::string::npos) {
      stable.append(word).push_back(' ');
    }
  }
  return stable;
}

Scene Identifier::identify(const Snapshot& snapshot) {
  choose_start_window(snapshot);
  displace_hidden_twins(snapshot);
  std::unordered_map<Handle, Key> live;
  std::unordered_set<Key> taken;
  live.reserve(snapshot.nodes.size());
  for (const Node& node : snapshot.nodes) {
    if (const auto known = keys_.find(node.handle); known != keys_.end()) {
      live.insert(*known);
    }
  }
  if (live.size() < snapshot.nodes.size()) {
    for (const auto& [handle, key] : live) {
      taken.insert(key);
    }
  }
  std::unordered_map<Key, std::uint64_t> twins;
  std::vector<Key> keys;
  keys.reserve(snapshot.nodes.size());
  for (const Node& node : snapshot.nodes) {
    const auto [entry, is_new] = live.try_emplace(node.handle);
    if (is_new) {
      const Key natural = node.parent == 0
                              ? window_key(std::span(snapshot.nodes).subspan(keys.size()))
                              : widget_key(*node.widget, live.at(node.parent));
      do {
        const Key numbered = mix(natural, twins[natural]++);
        const auto alias = aliases_.find(numbered);
        entry->second =
            alias != aliases_.end() && !taken.contains(alias->second) ? alias->second : numbered;
      } while (!taken.insert(entry->second).second);
    }
    keys.push_back(entry->second);
  }
  keys_ = std::move(live);
  return {snapshot, keys};
}

void Identifier::rename(const Aliases& renamed) {
  for (auto& [handle, key] : keys_) {
    if (const auto alias = renamed.find(key); alias != renamed.end()) {
      key = alias->second;
    }
  }
  for (const auto& [natural, alias] : renamed) {
    aliases_[natural] = alias;
  }
}

/// Its title is the least stable thing about it: it names the document, the version, the program.
void Identifier::choose_start_window(const Snapshot& snapshot) {
  if (std::exchange(started_, true)) {
    return;
  }
  const Node* chosen = nullptr;
  for (const Node& node : snapshot.nodes) {
    if (node.parent == 0 && node.widget->is("visible") &&
        (chosen == nullptr ||
         (chosen->widget->role != "window" && node.widget->role == "window"))) {
      chosen = &node;
    }
  }
  if (chosen != nullptr) {
    keys_[chosen->handle] = start_window;
  }
}

/// Many applications build a dialog anew each time and never delete the last one. The one that
/// shows must have the key that the dialog's events know.
void Identifier::displace_hidden_twins(const Snapshot& snapshot) {
  const std::span nodes(snapshot.nodes);
  std::unordered_set<Key> wanted;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].parent == 0 && nodes[i].widget->is("visible") &&
        !keys_.contains(nodes[i].handle)) {
      wanted.insert(mix(window_key(nodes.subspan(i)), std::uint64_t{0}));
    }
  }
  bool displacing = false;
  for (std::size_t i = 0; i < nodes.size() && !wanted.empty(); ++i) {
    const auto known = keys_.find(nodes[i].handle);
    if (nodes[i].parent == 0) {
      displacing =
          known != keys_.end() && wanted.contains(known->second) && !nodes[i].widget->is("visible");
    }
    if (displacing && known != keys_.end()) {
      known->second = key_of(known->second, "displaced", nodes.size());
    }
  }
}

} // namespace guidart
