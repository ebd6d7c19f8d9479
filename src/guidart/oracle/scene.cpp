#include "guidart/oracle/scene.h"

#include <algorithm>

namespace guidart {
namespace {

const char* own_obstacle(const Widget& widget) {
  return widget.is_not("visible")     ? "it is hidden"
         : widget.is_not("enabled")   ? "it is disabled"
         : widget.is_not("reachable") ? "it is covered or out of view"
                                      : nullptr;
}

} // namespace

Scene::Scene(const Snapshot& snapshot, const std::vector<Key>& keys) : cut_(snapshot.cut) {
  items_.reserve(snapshot.nodes.size());
  by_key_.reserve(snapshot.nodes.size());
  std::vector<Placed> placed;
  placed.reserve(snapshot.nodes.size());
  for (const Node& node : snapshot.nodes) {
    // In depth-first order, the way up from the item before passes the sibling, then the parent.
    const Item* sibling = nullptr;
    const Item* parent = items_.empty() ? nullptr : &items_.back();
    for (; parent != nullptr && parent->node.handle != node.parent; parent = parent->parent) {
      sibling = parent;
    }
    Item& item = items_.emplace_back(Item{node, keys[items_.size()], parent});
    item.window = parent != nullptr ? parent->window : &item;
    by_key_[item.key] = &item;
    if (parent == nullptr) {
      windows_.push_back(&item);
    }
    placed.push_back({item.key, parent != nullptr ? parent->key : 0, item.window->key,
                      parent != nullptr && sibling != nullptr ? sibling->key : 0, node.widget});
  }
  find_usable_windows();
  state_ = State(std::move(placed), usable_windows_.empty() ? 0 : usable_windows_.back());
}

/// The active window comes last.
void Scene::find_usable_windows() {
  std::vector<const Item*> shown;
  std::ranges::copy_if(windows_, std::back_inserter(shown),
                       [](const Item* window) { return window->widget().is("visible"); });
  std::ranges::stable_sort(shown, {}, [](const Item* window) {
    return window->node.active ? (window->widget().role == "popup" ? 2 : 1) : 0;
  });
  const auto top_modal = std::find_if(shown.rbegin(), shown.rend(), [](const Item* window) {
    return window->widget().is("modal");
  });
  for (const Item* window : shown) {
    // A modal window may have a modeless one of its own, which then has the keyboard.
    if (top_modal == shown.rend() || window == *top_modal ||
        (window == shown.back() && window->node.active && window > *top_modal)) {
      usable_windows_.push_back(window->key);
    }
  }
}

const Scene::Item* Scene::find(Key key) const {
  const auto found = by_key_.find(key);
  return found != by_key_.end() ? found->second : nullptr;
}

std::vector<Key> Scene::visible_windows() const {
  std::vector<Key> keys;
  for (const Item* window : windows_) {
    if (window->widget().is("visible")) {
      keys.push_back(window->key);
    }
  }
  return keys;
}

const char* Scene::obstacle(const Item& item) const {
  const char* outer = obstacle_within(item.parent != nullptr ? *item.parent : item);
  return outer != nullptr ? outer : own_obstacle(item.widget());
}

const char* Scene::obstacle_within(const Item& container) const {
  if (std::ranges::find(usable_windows_, container.window->key) == usable_windows_.end()) {
    return container.window->widget().is("visible") ? "a modal window is in front of it"
                                                    : "its window is not shown";
  }
  for (const Item* outer = &container; outer != nullptr; outer = outer->parent) {
    if (is_shut(*outer) && own_obstacle(outer->widget()) != nullptr) {
      return outer->widget().opens_menu() ? "its menu cannot be opened"
                                          : "its tab cannot be selected";
    }
  }
  return nullptr;
}

bool is_shut(const Scene::Item& item) {
  return item.widget().opens_menu() ? !item.node.active
                                    : item.widget().role == "tab" && !item.widget().is("selected");
}

} // namespace guidart
