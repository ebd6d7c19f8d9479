#include "guidart/driver/cdp/foreign_frames.h"

#include <algorithm>

namespace guidart {

int handle_of_holder(Context& context, Tab& tab, std::size_t realm) {
  if (!tab.clocks.contains(tab.realms[realm].context)) {
    return 0;
  }
  const auto owner = context.call(tab, "DOM.getFrameOwner", {{"frameId", tab.realms[realm].frame}});
  if (!owner || realm >= tab.realms.size()) {
    return 0;
  }
  tab.realms[realm].owner = owner->at("backendNodeId");
  const nlohmann::json handle = context.read_node(tab, tab.realms[realm].owner, "handleOfFrame");
  return handle.is_number() ? handle.get<int>() : 0;
}

void graft(std::vector<PageRow> frame, std::vector<PageRow>& page,
           std::vector<PageRow>::iterator holder) {
  for (PageRow& row : frame) {
    row.parent = row.parent == frame[0].handle ? holder->parent : row.parent;
  }
  const auto dialogs = std::ranges::find(frame.begin() + 1, frame.end(), 0, &PageRow::parent);
  page.insert(holder + 1, frame.begin() + 1, dialogs);
  page.insert(page.end(), dialogs, frame.end());
}

void place_on_page(Context& context, Tab& tab, std::size_t realm, std::vector<double>& points) {
  if (realm == 0 || realm >= tab.realms.size()) {
    return;
  }
  const int owner = tab.realms[realm].owner;
  context.call(tab, "DOM.scrollIntoViewIfNeeded",
               {{"backendNodeId", owner},
                {"rect", {{"x", points.at(0)}, {"y", points.at(1)}, {"width", 1}, {"height", 1}}}});
  const auto box = context.call(tab, "DOM.getBoxModel", {{"backendNodeId", owner}});
  for (std::size_t i = 0; box && i < points.size(); ++i) {
    points[i] += box->at("model").at("content").at(i % 2).get<double>();
  }
}

} // namespace guidart
