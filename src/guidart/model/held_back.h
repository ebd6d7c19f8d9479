#pragma once

#include "guidart/model/widget.h"

#include <set>
#include <vector>

namespace guidart {

/// What a page was kept from sending, and the settings that would let it.
struct HeldBack {
  /// Each as "POST ./api/items".
  std::set<std::string> writes;
  std::set<std::string> origins;

  /// Takes note of a node of a state, if it stands for such a thing.
  void add(const Widget& node);

  [[nodiscard]] bool empty() const { return writes.empty() && origins.empty(); }
  /// Lines for guidart.toml.
  [[nodiscard]] std::string settings() const;
  /// A sentence for each kind.
  [[nodiscard]] std::vector<std::string> notes() const;
};

} // namespace guidart
