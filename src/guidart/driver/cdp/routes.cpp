#include "guidart/driver/cdp/routes.h"

#include "guidart/driver/cdp/address.h"

#include <algorithm>
#include <utility>

namespace guidart {
namespace {

using Kind = Routes::Origin::Kind;

/// Without its numbers, which a badge or a counter changes.
Key name_of(const Widget& widget) {
  std::string name = widget.name().empty() ? widget.get("text") : widget.name();
  std::erase_if(name, [](unsigned char letter) { return std::isdigit(letter) != 0; });
  return key_of(widget.role, name);
}

SharedWidget with_address(const Widget& window, const std::string& address, const std::string& id) {
  Widget copy = window;
  copy.id = id;
  copy.properties["address"] = address;
  return share(std::move(copy));
}

} // namespace

void Routes::add(const Tab& tab, Snapshot& snapshot) {
  snapshot.cut |= tab.cut;
  if (tab.number == 0) {
    origins.clear();
    add_first_tab(tab, snapshot);
    return;
  }
  const auto handle_of = [&](int own) {
    return own == 0 ? 0 : key_of(tab.number, tab.documents, static_cast<Key>(own));
  };
  for (Node& node : snapshot.nodes) {
    node.active &= node.parent != 0 || tab.rows.empty();
  }
  for (const PageRow& row : tab.rows) {
    const bool is_page = &row == tab.rows.data();
    SharedWidget widget = row.widget;
    if (is_page) {
      // Like pages have unlike titles, and a window is known by its title.
      Widget window = *widget;
      window.properties["description"] = window.get("title");
      window.properties["title"] = "tab " + route_of(tab.address);
      widget = with_address(window, tab.address, route_of(tab.address));
    }
    snapshot.nodes.push_back(
        {handle_of(row.handle), handle_of(row.parent), row.active, widget, row.left_out});
    origins[handle_of(row.handle)] = {tab.number, row.handle, is_page ? Kind::tab : Kind::widget};
  }
}

void Routes::add_first_tab(const Tab& tab, Snapshot& snapshot) {
  const auto window_of = [](std::size_t route) { return key_of("route", route); };
  // A dialog can stop a page before it has been looked at.
  const PageRow page =
      tab.rows.empty()
          ? PageRow{.active = true,
                    .widget = share({.role = "window", .properties = {{"visible", "true"}}})}
          : tab.rows.front();
  const std::size_t before =
      std::exchange(current_, tab.rows.empty() ? current_ : enter(route_of(tab.address)));

  std::vector<std::vector<Node>> pages(std::max<std::size_t>(routes_.size(), 1));
  std::vector<Node> others;
  struct Placing {
    Key path = 0;
    Home home;
  };
  std::unordered_map<int, Placing> placed{{page.handle, {0, {0, 0, window_of(0)}}}};
  for (std::size_t i = 1; i < tab.rows.size(); ++i) {
    const PageRow& row = tab.rows[i];
    const bool is_on_page = row.parent != 0 && others.empty();
    const Placing outer = row.parent != 0 ? placed.at(row.parent) : Placing{};
    const Key path = mix(outer.path, name_of(*row.widget));
    Home home = is_on_page ? home_of(tab, row, path, current_, before != current_)
                           : Home{0, 0, key_of(tab.documents, static_cast<Key>(row.handle))};
    // What lies in a menu, a tab or a row stays with it.
    home.route = row.parent == page.handle ? home.route : outer.home.route;
    placed[row.handle] = {path, home};
    (is_on_page ? pages[home.route] : others)
        .push_back({home.handle,
                    row.parent == page.handle ? window_of(home.route) : outer.home.handle,
                    row.active, row.widget, row.left_out});
    origins[home.handle] = {0, row.handle};
  }

  const std::size_t active = pages[current_].empty() ? 0 : current_;
  for (std::size_t route = 0; route < pages.size(); ++route) {
    if (route == 0 || !pages[route].empty()) {
      snapshot.nodes.push_back(
          {window_of(route), 0, page.active && route == active,
           route == 0 ? with_address(*page.widget, tab.address, "")
                      : share({.role = "window",
                               .id = routes_[route],
                               .properties = {{"title", routes_[route]}, {"visible", "true"}}})});
      origins[window_of(route)] = {0, page.handle, route == 0 ? Kind::main_window : Kind::route};
      std::ranges::move(pages[route], std::back_inserter(snapshot.nodes));
    }
  }
  std::ranges::move(others, std::back_inserter(snapshot.nodes));
}

std::size_t Routes::enter(const std::string& route) {
  if (std::ranges::count(routes_, route) == 0) {
    routes_.push_back(route);
  }
  return static_cast<std::size_t>(std::ranges::find(routes_, route) - routes_.begin());
}

const Routes::Home& Routes::home_of(const Tab& tab, const PageRow& row, Key path, std::size_t route,
                                    bool has_moved) {
  const Widget& widget = *row.widget;
  const Key element = key_of(tab.documents, static_cast<Key>(row.handle));
  Home& home = homes_[element];
  // A framework may fill the elements of one route with the content of the next.
  if (home.handle == 0 || (has_moved && home.name != name_of(widget))) {
    const std::size_t first = first_route_of_path_.try_emplace(path, route).first->second;
    const bool is_shared =
        row.in_chrome || (first == 0 && (widget.role == "link" || widget.role == "label"));
    home.route = is_shared ? first : route;
    home.handle = key_of(element, home.handle);
  }
  home.name = name_of(widget);
  return home;
}

} // namespace guidart
