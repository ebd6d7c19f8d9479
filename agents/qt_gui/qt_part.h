#pragma once

#include "loop/toolkit.h"

#include <QWindow>
#include <memory>

namespace guidart::agent::qt {

/// One of Qt's two families of widgets. An application may use both, and may have only one's
/// library.
class Part {
public:
  virtual ~Part() = default;

  virtual bool has_window() = 0;
  /// The part before it may have added its own.
  virtual void add_widgets(std::vector<Node>& nodes) = 0;
  virtual std::optional<std::vector<Node>> glance(const Input& /*part*/) { return std::nullopt; }
  virtual std::vector<Ability> abilities() = 0;
  virtual void add_areas(std::vector<Area>& areas) = 0;
  /// Empty if the handle is not this part's. Sets `window` to the one that gets the input.
  virtual Gesture plan(const Input& input, QWindow*& window) = 0;
  /// Adds the theme and the font's rendering, unless the part before it has.
  virtual void describe(std::map<std::string, std::string>& facts) = 0;
  virtual void add_files(std::vector<std::string>& /*files*/) {}
  /// The handle under which it lists `window`, or 0.
  virtual Handle handle_for(QWindow* /*window*/) { return 0; }
  /// What `window` shows, if that can be had without a copy. Otherwise null.
  virtual const QImage* image_in(QWindow* /*window*/) { return nullptr; }
};

inline void add_area(std::vector<Area>& areas, Handle handle, const QRect& area) {
  if (!area.isEmpty()) {
    areas.push_back({handle, area.x(), area.y(), area.width(), area.height()});
  }
}

/// Each exists only in the agents that are linked with it.
__attribute__((weak)) std::unique_ptr<Part> make_widgets_part();
/// `widgets` may be null.
__attribute__((weak)) std::unique_ptr<Part> make_quick_part(Part* widgets);

} // namespace guidart::agent::qt
