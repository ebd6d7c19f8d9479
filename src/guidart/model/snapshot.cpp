#include "guidart/model/snapshot.h"

#include <algorithm>

namespace guidart {

void Snapshot::attach(Widget effect) {
  const auto rank = [](const Node& node) {
    return node.parent != 0                ? 0
           : !node.widget->is("visible")   ? 1
           : node.widget->role != "window" ? 2
                                           : 3;
  };
  const auto window = std::ranges::max_element(nodes, {}, rank);
  if (window == nodes.end()) {
    return;
  }
  const Handle handle = key_of(effect.role, effect.name()) | Handle{1} << 63U;
  const Handle parent = window->handle;
  nodes.insert(std::ranges::find(window + 1, nodes.end(), Handle{0}, &Node::parent),
               {handle, parent, false, share(std::move(effect))});
}

} // namespace guidart
