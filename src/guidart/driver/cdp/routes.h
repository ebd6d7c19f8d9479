#pragma once

#include "guidart/driver/cdp/tab.h"

namespace guidart {

/// Sorts what the tabs of one test show into windows.
///
/// The first page is the main window, which always shows. Each other route is a modeless window
/// with what is its own. What it shares with an earlier page, such as the navigation, stays in that
/// page's window, and so is tested once. A further tab is one window, whatever it shows.
class Routes {
public:
  void add(const Tab& tab, Snapshot& snapshot);

  /// What a handle of the latest snapshot stands for.
  struct Origin {
    std::size_t tab = 0;
    /// The script's handle.
    int handle = 0;
    enum class Kind { widget, main_window, route, tab } kind = Kind::widget;
  };
  std::unordered_map<Handle, Origin> origins;

private:
  struct Home {
    /// The position of its route.
    std::size_t route = 0;
    Key name = 0;
    Handle handle = 0;
  };

  void add_first_tab(const Tab& tab, Snapshot& snapshot);
  std::size_t enter(const std::string& route);
  /// `path` is the same for the same widget on any page.
  const Home& home_of(const Tab& tab, const PageRow& row, Key path, std::size_t route,
                      bool has_moved);

  std::vector<std::string> routes_;
  std::size_t current_ = 0;
  /// By the document and the script's handle.
  std::unordered_map<Key, Home> homes_;
  std::unordered_map<Key, std::size_t> first_route_of_path_;
};

} // namespace guidart
