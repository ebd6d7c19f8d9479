#include "guidart/driver/cdp/needs.h"

#include <algorithm>
#include <re2/re2.h>

namespace guidart {
namespace {

bool has_node(const Snapshot& snapshot, bool (*holds)(const Widget&)) {
  return std::ranges::any_of(snapshot.nodes, [&](const Node& node) { return holds(*node.widget); });
}

bool is_usable(const Widget& widget) {
  return widget.is_command() || widget.opens_menu() || widget.is("editable") ||
         widget.role == "canvas" || widget.role == "combo box";
}

bool says_it_waits(const Widget& widget) {
  static const RE2 waiting(R"((?i)^\W*(loading|connecting|please wait|fetching))");
  return (widget.role == "progress bar" && widget.get("value").empty()) ||
         RE2::PartialMatch(widget.get("text"), waiting);
}

/// What a page says and throws, without the numbers. A console error harms no user.
std::set<std::string> words_of(const Snapshot& snapshot) {
  std::set<std::string> all;
  for (const Node& node : snapshot.nodes) {
    const Widget& widget = *node.widget;
    std::string words = widget.role + widget.name() + widget.get("text") + widget.get("items");
    std::erase_if(words, [](unsigned char letter) { return std::isdigit(letter) != 0; });
    if (widget.role != "message" && !widget.is_held_back()) {
      all.insert(std::move(words));
    }
  }
  return all;
}

} // namespace

bool needs_what_was_held(const Snapshot& start, const std::set<std::string>& held_types,
                         const std::function<std::optional<Snapshot>(bool stalls)>& load) {
  const bool lacks_code = held_types.contains("Script");
  const bool lacks_answers = held_types.contains("Fetch") || held_types.contains("XHR");
  if (!lacks_code && !lacks_answers && !held_types.contains("WebSocket") &&
      !held_types.contains("EventSource") && !held_types.contains("Frame")) {
    return held_types.contains("Document");
  }
  if (!has_node(start, is_usable) || has_node(start, says_it_waits) ||
      (lacks_code &&
       has_node(start, [](const Widget& widget) { return widget.role == "exception"; }))) {
    return true;
  }
  // A page that shows something else once a request has failed was waiting for it. What two loads
  // of the same kind do not agree on is noise.
  std::map<std::string, int> balance;
  for (const bool stalls : {true, false, true, false}) {
    const std::optional<Snapshot> page = lacks_answers ? load(stalls) : start;
    if (!page) {
      return true;
    }
    for (const std::string& words : words_of(*page)) {
      balance[words] += stalls ? 1 : -1;
    }
  }
  return std::ranges::any_of(balance,
                             [](const auto& entry) { return std::abs(entry.second) == 2; });
}

} // namespace guidart
