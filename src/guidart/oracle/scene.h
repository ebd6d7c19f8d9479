#pragma once

#include "guidart/model/snapshot.h"
#include "guidart/model/state.h"

#include <unordered_map>

namespace guidart {

/// A snapshot whose widgets have their keys: what a user could do right now.
class Scene {
public:
  struct Item {
    Node node;
    Key key = 0;
    /// Null for a window.
    const Item* parent = nullptr;
    const Item* window = nullptr;

    [[nodiscard]] const Widget& widget() const { return *node.widget; }
  };

  Scene() = default;
  /// `keys` has one key for each node.
  Scene(const Snapshot& snapshot, const std::vector<Key>& keys);
  Scene(Scene&&) = default;
  Scene& operator=(Scene&&) = default;
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene() = default;

  /// Depth first.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] const Item* find(Key key) const;
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] bool was_cut() const { return cut_; }

  [[nodiscard]] std::vector<Key> visible_windows() const;
  /// Those that no modal window keeps the user from.
  [[nodiscard]] const std::vector<Key>& usable_windows() const { return usable_windows_; }

  /// Why a user cannot get at `item`, even by opening menus and tabs. Null if they can.
  [[nodiscard]] const char* obstacle(const Item& item) const;
  /// The same for what lies under `container`, as far as the container decides it.
  [[nodiscard]] const char* obstacle_within(const Item& container) const;

private:
  void find_usable_windows();

  std::vector<Item> items_;
  std::unordered_map<Key, const Item*> by_key_;
  std::vector<const Item*> windows_;
  std::vector<Key> usable_windows_;
  State state_;
  bool cut_ = false;
};

/// A closed menu or a tab that is not selected: it takes a click to get at what lies under it.
bool is_shut(const Scene::Item& item);

} // namespace guidart
