#include "guidart/rip/offers.h"

#include "guidart/model/text.h"
#include "guidart/oracle/identity.h"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

namespace guidart {
namespace {

using Item = Scene::Item;

// Longer runs of like items are sampled. A list often chooses the page of a dialog, and check items
// are often unrelated settings, so those must be longer before they are.
constexpr std::size_t most_choices = 6;
constexpr std::size_t most_rows = 12;
constexpr std::size_t most_radio_items = 8;
constexpr std::size_t most_other_items = 30;

constexpr const char* sampled_out = "it is one of a long list, of which a sample is tested";

std::vector<std::size_t> sample_of(std::size_t count, std::size_t most) {
  if (count > most) {
    return {0, count / 2, count - 1};
  }
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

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

std::string text_for(const Widget& field, const std::string& path, const EventSettings& settings) {
  const std::string* chosen = nullptr;
  std::size_t longest = 0;
  for (const auto& [pattern, text] : settings.texts) {
    if ((mentions(path, pattern) || field.id == pattern) && pattern.size() >= longest) {
      chosen = &text;
      longest = pattern.size();
    }
  }
  const std::string& shown = field.role == "combo box" ? field.get("value") : field.get("text");
  const bool wants_number =
      !shown.empty() && shown.find_first_not_of("0123456789.,-") == std::string::npos;
  return chosen != nullptr ? *chosen : wants_number ? "42" : "Test 42";
}

class OfferList {
public:
  OfferList(const Scene& scene, const EventSettings& settings)
      : scene_(scene), settings_(settings), sampled_out_(find_sampled_out(scene)) {}

  void add_for(const Item& item) {
    const Widget& widget = item.widget();
    const std::string& role = widget.role;
    if (widget.is_window()) {
      add(item, "close", "", "close {}");
    } else if (widget.is_command() || widget.opens_menu() || role == "tab" || role == "row" ||
               (role == "group" && !widget.get("checked").empty())) {
      add(item, "click", "", "click {}");
    } else if (role == "spin box" || role == "slider") {
      add(item, "increase", "", "increase {}");
      add(item, "decrease", "", "decrease {}");
    }
    if (widget.is("editable")) {
      const std::string text = text_for(widget, scene_.state().path_of(item.key), settings_);
      add(item, "type", text, "type \"{1}\" into {0}", text);
    }
    const std::vector<std::string> rows = split(widget.get("items"), '\n');
    for (const std::size_t row :
         sample_of(rows.size(), role == "combo box" ? most_choices : most_rows)) {
      const std::string shown = rows[row].substr(0, rows[row].find('\t'));
      add(item, "select", std::to_string(row), "select \"{1}\" in {0}",
          shown.substr(std::min(shown.find_first_not_of(' '), shown.size())));
    }
  }

  std::vector<Offer> take() { return std::move(offers_); }

private:
  void add(const Item& item, const char* action, const std::string& input, const char* wording,
           const std::string& shown = {}) {
    Event event{.id = event_id(item.key, action, input),
                .widget = item.key,
                .window = item.window->key,
                .action = action,
                .input = input,
                .name = fmt::format(fmt::runtime(wording), scene_.state().path_of(item.key),
                                    one_line(shown, 30)),
                .kind = item.widget().opens_menu() ? EventKind::opens_menu : EventKind::system};
    for (const Item* outer = item.parent; outer != nullptr; outer = outer->parent) {
      if (outer->widget().opens_menu()) {
        event.menus.insert(event.menus.begin(), outer->key);
      }
    }
    const char* obstacle = settings_.avoids(event) ? "it is avoided in the configuration"
                           : has_ancestor_in(item, sampled_out_) ? sampled_out
                                                                 : scene_.obstacle(item);
    offers_.push_back({std::move(event), obstacle != nullptr ? obstacle : ""});
  }

  const Scene& scene_;
  const EventSettings& settings_;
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
                               const std::set<Key>& skipped, Key menu) {
  OfferList list(scene, settings);
  const std::vector<Key>& usable = scene.usable_windows();
  for (const Item& item : scene.items()) {
    if (std::ranges::find(usable, item.window->key) != usable.end() &&
        !has_ancestor_in(item, skipped) &&
        (menu == 0 || (item.parent != nullptr && item.parent->key == menu))) {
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
