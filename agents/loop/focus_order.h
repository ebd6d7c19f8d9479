#pragma once

#include <algorithm>
#include <vector>

namespace guidart::agent {

/// The part of a window manager that applications depend on: a new window gets the focus, and when
/// it closes the focus goes back. Doing this in the agent keeps a second process out of every step.
template <typename Window> class FocusOrder {
public:
  /// Takes the windows that are shown now. Returns the one that must be given the focus, if any.
  Window update(const std::vector<Window>& shown) {
    const Window before = front();
    std::erase_if(order_, [&](Window window) { return !contains(shown, window); });
    for (Window window : shown) {
      if (!contains(order_, window)) {
        order_.push_back(window);
      }
    }
    return front() != before ? front() : Window{};
  }

  void raise(Window window) {
    std::erase(order_, window);
    order_.push_back(window);
  }

  [[nodiscard]] Window front() const { return order_.empty() ? Window{} : order_.back(); }

  /// Windows that take no focus, such as menus, lie above all others.
  [[nodiscard]] std::ptrdiff_t height_of(Window window) const {
    return std::find(order_.begin(), order_.end(), window) - order_.begin();
  }

private:
  static bool contains(const std::vector<Window>& windows, Window window) {
    return std::find(windows.begin(), windows.end(), window) != windows.end();
  }

  std::vector<Window> order_;
};

} // namespace guidart::agent
