#pragma once

#include "guidart/model/widget.h"

#include <vector>

namespace guidart {

/// A driver's name for a widget, valid for one launch. 0 means none.
using Handle = std::uint64_t;

struct Node {
  Handle handle = 0;
  /// 0 for a window. A menu's items lie under the entry that opens it, and a page under its tab.
  Handle parent = 0;
  /// Of a window: it has the keyboard. Of an entry that opens a menu: the menu is open.
  bool active = false;
  SharedWidget widget;
  /// Why its events are not to be tested, or null. It is no part of the state.
  const char* left_out = nullptr;
};

constexpr const char* sampled_out = "it is one of a long list, of which a sample is tested";

/// The widgets as a driver lists them: depth first, in the order of the layout.
struct Snapshot {
  std::vector<Node> nodes;
  /// There were more widgets than a snapshot may hold.
  bool cut = false;

  /// Adds something that is state and no widget, such as a saved file, to the main window. It is
  /// known by its role and its name.
  void attach(Widget effect);
};

/// Something that a widget takes besides what its role says. docs/agents.md lists the kinds.
struct Ability {
  std::string kind;
  std::string text;
};
using Abilities = std::map<Handle, std::vector<Ability>>;

} // namespace guidart
