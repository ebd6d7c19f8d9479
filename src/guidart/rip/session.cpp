#include "guidart/rip/session.h"

#include "guidart/oracle/matching.h"

#include <algorithm>
#include <set>

namespace guidart {
namespace {

const Scene::Item* outermost_shut(const Scene::Item* container) {
  const Scene::Item* shut = nullptr;
  for (; container != nullptr; container = container->parent) {
    shut = is_shut(*container) ? container : shut;
  }
  return shut;
}

} // namespace

Reaction Session::start(double patience, const std::string& setup) {
  const Reaction reaction = driver_.start(patience, setup);
  return reaction.running() ? look() : reaction;
}

Reaction Session::perform(const Event& event, const State* hint) { return act(event, hint, false); }

Reaction Session::open_menu(const Event& event) { return act(event, nullptr, true); }

Reaction Session::act(const Event& event, const State* hint, bool reaching) {
  // A menu may fill itself and enable its items only as it opens, so only an open menu is believed.
  std::set<Key> opened;
  while (true) {
    if (scene_.find(event.widget) == nullptr && hint != nullptr && !opened.empty()) {
      adopt(*hint);
    }
    const Scene::Item* target = scene_.find(event.widget);
    const Scene::Item* shut =
        outermost_shut(target != nullptr ? target->parent : innermost_menu(event));
    if (shut == nullptr && target == nullptr) {
      return refuse("it is not there");
    }
    if (const char* obstacle = scene_.obstacle(shut != nullptr ? *shut : *target)) {
      return refuse(shut != nullptr ? scene_.obstacle_within(*shut) : obstacle);
    }
    if (shut == nullptr) {
      const Reaction reaction =
          give({target->node.handle, event.action, event.input, reaching, event.id});
      return reaction.ending == Ending::refused ? refuse(reaction.detail) : reaction;
    }
    if (!opened.insert(shut->key).second) {
      return refuse("its " + std::string(shut->widget().opens_menu() ? "menu" : "tab") +
                    " does not open");
    }
    if (const Reaction reaction = give({shut->node.handle, "click", "", true, event.id});
        !reaction.running()) {
      return reaction.ending == Ending::refused ? refuse(reaction.detail) : reaction;
    }
  }
}

Reaction Session::close_menus() {
  const auto open = std::ranges::find_if(scene_.items(), [](const Scene::Item& item) {
    return item.widget().opens_menu() && item.node.active;
  });
  return open != scene_.items().end() ? give({open->node.handle, "dismiss", "", true}) : Reaction{};
}

std::vector<Key> Session::adopt(const State& expected) {
  if (expected.hash() == scene_.state().hash()) {
    return {};
  }
  Matching matching = match_widgets(expected, scene_.state());
  if (!matching.pairs.empty()) {
    identifier_.rename(matching.pairs);
    scene_ = identifier_.identify(snapshot_);
  }
  return std::move(matching.ambiguous);
}

Reaction Session::give(const Input& input) {
  Reaction reaction = driver_.perform(input);
  if (!reaction.running() && reaction.ending != Ending::refused) {
    return reaction;
  }
  const Reaction looking = look();
  return looking.running() ? reaction : looking;
}

Reaction Session::look() {
  Reaction reaction = driver_.look(snapshot_);
  if (reaction.running()) {
    scene_ = identifier_.identify(snapshot_);
  }
  return reaction;
}

Reaction Session::refuse(std::string reason) {
  const Reaction closing = close_menus();
  return closing.failed() ? closing
                          : Reaction{.ending = Ending::refused, .detail = std::move(reason)};
}

const Scene::Item* Session::innermost_menu(const Event& event) const {
  for (auto menu = event.menus.rbegin(); menu != event.menus.rend(); ++menu) {
    if (const Scene::Item* item = scene_.find(*menu)) {
      return item;
    }
  }
  return nullptr;
}

} // namespace guidart
