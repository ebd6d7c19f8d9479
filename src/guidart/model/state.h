#pragma once

#include "guidart/model/widget.h"

#include <vector>

namespace guidart {

/// The key of the window that the application starts with, whatever its title.
constexpr Key start_window = 1;

/// A widget with its identity and its place.
struct Placed {
  Key key = 0;
  Key parent = 0;
  /// Its own key, if it is a window.
  Key window = 0;
  /// The sibling before it.
  Key previous = 0;
  SharedWidget widget;

  [[nodiscard]] Key hash() const { return key_of(key, parent, window, previous, widget->hash); }
};

/// Everything that the application shows at one moment, hidden windows included.
class State {
public:
  State() = default;
  State(std::vector<Placed> widgets, Key active_window);

  /// In the order of their keys.
  [[nodiscard]] const std::vector<Placed>& widgets() const { return widgets_; }
  [[nodiscard]] Key active_window() const { return active_window_; }
  /// Equal for equal states. A state with no widgets has the hash 0.
  [[nodiscard]] Key hash() const { return hash_; }

  [[nodiscard]] const Placed* find(Key key) const;

  /// How reports name a widget: "Preferences > Editor > Wrap lines".
  [[nodiscard]] std::string path_of(Key key) const;

private:
  std::vector<Placed> widgets_;
  Key active_window_ = 0;
  Key hash_ = 0;
};

} // namespace guidart
