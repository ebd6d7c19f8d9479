#include "guidart/rip/offers.h"

#include "guidart/model/text.h"
#include "guidart/oracle/identity.h"
#include "guidart/rip/event_words.h"
#include "guidart/rip/moves.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

using Item = Scene::Item;

// Longer runs of like items are sampled. A list often chooses the page of a dialog, and check items
// are often unrelated settings, so those must be longer before they are.
constexpr std::size_t most_rows = 12;
constexpr std::size_t most_radio_items = 8;
constexpr std::size_t most_other_items = 30;

/// Long menus of like items, and long runs of submenus that hold nothing else, such as a list of
/// languages by family.
std::set<Key> find_sampled_out(const Scene& scene) {
  std::set<const Item*> has_other_items;
  std::set<const Item*> has_items;
  for (const Item& item : scene.items()) {
    has_items.insert(item.parent);
    if (item.widget().role != "radio menu item") {
      has_other_items.insert(item.parent);
    }
  }
  std::map<std::pair<Key, std::string>, std::vector<Key>> runs;
  for (const Item& item : scene.items()) {
    const std::string& role = item.widget().role;
    const bool holds_choices =
        role == "menu" && has_items.contains(&item) && !has_other_items.contains(&item);
    if (role.ends_with("menu item") || role == "row" ||
        (holds_choices && item.parent->widget().role == "menu")) {
      runs[{item.parent->key, role}].push_back(item.key);
    }
  }
  std::set<Key> left_out;
  for (const auto& [run, keys] : runs) {
    const std::size_t most = run.second == "radio menu item" || run.second == "menu"
                                 ? most_radio_items
                             : run.second == "row" ? most_rows
                                                   : most_other_items;
    left_out.insert(keys.begin(), keys.end());
    for (const std::size_t chosen : sample_of(keys.size(), most)) {
      left_out.erase(keys[chosen]);
    }
  }
  return left_out;
}

bool has_ancestor_in(const Item& item, const std::set<Key>& keys) {
  return keys.contains(item.key) || (item.parent != nullptr && has_ancestor_in(*item.parent, keys));
}

class OfferList {
public:
  OfferList(const Scene& scene, const EventSettings& settings, const OfferScope& scope)
      : scene_(scene), settings_(settings), scope_(scope), sampled_out_(find_sampled_out(scene)) {}

  void add_for(const Item& item) {
    const Widget& widget = item.widget();
    const std::string path = scene_.state().path_of(item.key);
    for (const std::string& name : settings_.own_events) {
      if (const auto meant = read_event(name, widget, path)) {
        add(item, {meant->first, meant->second}, name, false);
      }
    }
    std::vector<Move> moves = standard_moves(widget, path, settings_);
    if (const auto abilities = scope_.abilities.find(item.node.handle);
        abilities != scope_.abilities.end()) {
      const auto files = settings_.fixture_files.find(scope_.setup);
      std::ranges::move(further_moves(widget, item.key == start_window, abilities->second,
                                      files != settings_.fixture_files.end()
                                          ? files->second
                                          : std::vector<std::string>{}),
                        std::back_inserter(moves));
    }
    for (const Move& move : moves) {
      add(item, move, name_event(move.action, move.input, widget, path),
          has_ancestor_in(item, sampled_out_));
    }
  }

  std::vector<Offer> take() { return std::move(offers_); }

private:
  void add(const Item& item, const Move& move, const std::string& name, bool is_sampled_out) {
    const bool opens_menu = item.widget().opens_menu() && move.action == "click";
    Event event{
        .id = in_setup(event_id(item.key, move.action, move.tag.empty() ? move.input : move.tag),
                       scope_.setup),
        .widget = item.key,
        .window = item.window->key,
        .action = move.action,
        .input = move.input,
        .name = name,
        .kind = opens_menu ? EventKind::opens_menu : EventKind::system,
        .use = move.use,
        .setup = scope_.setup};
    for (const Item* outer = item.parent; outer != nullptr; outer = outer->parent) {
      if (outer->widget().opens_menu()) {
        event.menus.insert(event.menus.begin(), outer->key);
      }
    }
    const char* obstacle = settings_.avoids(event)         ? "it is avoided in the configuration"
                           : is_sampled_out                ? sampled_out
                           : item.node.left_out != nullptr ? item.node.left_out
                                                           : scene_.obstacle(item);
    offers_.push_back({std::move(event), obstacle != nullptr ? obstacle : "", move.is_guess});
  }

  const Scene& scene_;
  const EventSettings& settings_;
  const OfferScope& scope_;
  std::set<Key> sampled_out_;
  std::vector<Offer> offers_;
};

/// The same for two windows that have the same menus, or without menus the same commands.
Key outline_of(const Scene& scene, const Item& window) {
  Key menus = 0;
  Key commands = 0;
  for (const Item& item : scene.items()) {
    if (item.window == &window && item.parent != nullptr &&
        item.parent->widget().role == "menu bar") {
      menus = mix(menus, item.widget().name());
    } else if (item.window == &window && item.widget().is_command()) {
      commands = mix(commands, item.widget().name());
    }
  }
  return key_of(window.widget().type, stable_words(window.widget().id),
                menus != 0 ? menus : mix(commands, stable_words(window.widget().get("title"))));
}

} // namespace

bool EventSettings::avoids(const Event& event) const {
  return std::ranges::any_of(
      avoid, [&](const std::string& pattern) { return mentions(event.name, pattern); });
}

std::vector<Offer> list_offers(const Scene& scene, const EventSettings& settings,
                               const OfferScope& scope) {
  OfferList list(scene, settings, scope);
  const std::vector<Key>& usable = scene.usable_windows();
  for (const Item& item : scene.items()) {
    if (std::ranges::find(usable, item.window->key) != usable.end() &&
        !has_ancestor_in(item, scope.skipped) &&
        (scope.menu == 0 || (item.parent != nullptr && item.parent->key == scope.menu))) {
      list.add_for(item);
    }
  }
  return list.take();
}

std::set<Key> find_copies(const Scene& scene, const State& catalog) {
  const auto likeness = [&](const Item& item) {
    return item.parent == nullptr ? outline_of(scene, item)
                                  : key_of(item.parent->key, stable_words(item.widget().name()));
  };
  std::set<Key> originals;
  std::vector<const Item*> candidates;
  for (const Item& item : scene.items()) {
    if (item.widget().role == "tab" || (item.parent == nullptr && !item.widget().is("modal"))) {
      if (catalog.find(item.key) != nullptr) {
        originals.insert(likeness(item));
      } else {
        candidates.push_back(&item);
      }
    }
  }
  std::set<Key> copies;
  for (const Item* item : candidates) {
    if (originals.contains(likeness(*item))) {
      copies.insert(item->key);
    } else if (item->parent == nullptr && item->widget().is("visible")) {
      originals.insert(likeness(*item));
    }
  }
  return copies;
}

} // namespace guidart
