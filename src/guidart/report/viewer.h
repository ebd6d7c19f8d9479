#pragma once

#include "guidart/model/picture.h"

#include <chrono>
#include <cstdint>

struct xcb_connection_t;

namespace guidart {

/// A window on the user's own display that shows pictures of the sandbox's. The application itself
/// never reaches that display, where it could read and type into every other window.
class Viewer {
public:
  /// Throws a ToolError if there is no display.
  Viewer();
  ~Viewer();
  Viewer(const Viewer&) = delete;
  Viewer& operator=(const Viewer&) = delete;

  /// Returns after `pause`, or sooner at a key or a click.
  void show(const Picture& picture, const std::string& title, std::chrono::milliseconds pause);

private:
  void draw(const Picture& picture);

  xcb_connection_t* connection_;
  std::uint32_t window_ = 0;
  std::uint32_t context_ = 0;
  std::uint8_t depth_ = 0;
};

} // namespace guidart
