#pragma once

#include "guidart/driver/cdp/context.h"

namespace guidart {

/// The mouse and the keyboard of one tab. Each function returns when the page has taken the input.
class Devices {
public:
  Devices(Context& context, Tab& tab) : context_(context), tab_(tab) {}

  struct Point {
    double x = 0;
    double y = 0;
  };
  /// Outside the page, where it is over nothing.
  static constexpr Point parked{-1, -1};

  void move(Point point);
  /// Ends at `leaves_to`.
  void click(Point point, const char* button, int count, Point leaves_to);
  void drag(Point from, Point to);

  /// "Ctrl+Shift+S", "Enter". False if there is no such key.
  bool press(const std::string& keys);
  /// Replaces the selection.
  void type(const std::string& text);

private:
  void mouse(const char* type, Point point, const char* button = "none", int count = 0);

  Context& context_;
  Tab& tab_;
};

} // namespace guidart
