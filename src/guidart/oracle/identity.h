#pragma once

#include "guidart/oracle/scene.h"

namespace guidart {

/// The key that a widget would get by its own clues, and the one that it has in the baseline.
using Aliases = std::unordered_map<Key, Key>;

/// Gives the widgets of one launch their keys. A key comes from what a widget shows when it is
/// first seen, and stays with it however it changes afterwards.
class Identifier {
public:
  explicit Identifier(Aliases aliases = {}) : aliases_(std::move(aliases)) {}

  Scene identify(const Snapshot& snapshot);

  /// From now on, the widgets with these keys have their aliases instead.
  void rename(const Aliases& renamed);
  [[nodiscard]] const Aliases& aliases() const { return aliases_; }

private:
  void choose_start_window(const Snapshot& snapshot);
  void displace_hidden_twins(const Snapshot& snapshot);

  Aliases aliases_;
  std::unordered_map<Handle, Key> keys_;
  bool started_ = false;
};

/// `text` without the words that vary from state to state: numbers, ids, paths and marks such as
/// the `*` of a changed document.
std::string stable_words(std::string_view text);

} // namespace guidart
