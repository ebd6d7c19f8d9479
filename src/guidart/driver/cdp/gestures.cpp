#include "guidart/driver/cdp/gestures.h"

#include "guidart/driver/cdp/devices.h"
#include "guidart/driver/cdp/foreign_frames.h"

namespace guidart {
namespace {

// An endless list grows each time that the page scrolls to what lies below it.
constexpr int most_scrolls = 4;
constexpr int deepest_menu = 5;

void use_mouse(Devices& devices, const Input& input, const std::vector<double>& points,
               bool stays) {
  const Devices::Point point{points.at(0), points.at(1)};
  if (input.action == "hover") {
    devices.move(point);
  } else if (input.action == "drag") {
    devices.drag(point, {points.at(2), points.at(3)});
  } else {
    // What the pointer would rest on depends on the layout, which is no part of the state.
    devices.click(point, input.action == "right-click" ? "right" : "left",
                  input.action == "double-click" ? 2 : 1,
                  input.reaching || stays ? point : Devices::parked);
  }
}

} // namespace

std::string perform_gesture(Context& context, Tab& tab, int handle, const Input& input,
                            const std::function<void()>& let_page_react) {
  const std::string& action = input.action;
  const std::string text = context.shared.app.with_secrets(input.text);
  const std::size_t realm = Realm::of(handle);
  nlohmann::json plan;
  for (int scrolls = 0; scrolls <= most_scrolls; ++scrolls) {
    plan = context.read(tab, "prepare", {handle, action, text}, realm);
    if (!plan.contains("scrolled")) {
      break;
    }
    let_page_react();
  }
  if (plan.contains("refused") || plan.contains("scrolled")) {
    return plan.value("refused", "it moves away as the page scrolls");
  }
  // Null if giving it the focus has opened a dialog or another page.
  if (plan.is_null() || plan.value("done", false)) {
    return {};
  }
  Devices devices(context, tab);
  if (plan.contains("points")) {
    std::vector<double> points = plan.at("points");
    place_on_page(context, tab, realm, points);
    use_mouse(devices, input, points, plan.value("stays", false));
  } else if (action == "type" || action == "fill") {
    // An editor may hear of the focus and the selection only with the next frame.
    let_page_react();
    if (tab.is_stopped()) {
      return {};
    }
    devices.type(text);
    if (action == "fill") {
      context.read(tab, "leaveField", {handle}, realm);
    }
  } else if (action == "close" || action == "dismiss") {
    const auto still_shows = [&] {
      return context.read(tab, "stillShows", {handle}, realm) == true;
    };
    devices.press("Escape");
    let_page_react();
    for (int tries = action == "close" ? 1 : deepest_menu; tries > 0 && still_shows(); --tries) {
      devices.click({1, viewport_height - 2}, "left", 1, Devices::parked);
      let_page_react();
    }
  } else if (!devices.press(action == "increase" ? "Up" : action == "decrease" ? "Down" : text)) {
    return "there is no such key";
  }
  return {};
}

} // namespace guidart
