#include "guidart/driver/cdp/devices.h"

#include "guidart/model/text.h"

#include <re2/re2.h>

namespace guidart {
namespace {

constexpr int drag_moves = 4;
constexpr int shift_bit = 8;

struct KeyOnBoard {
  std::string key;
  std::string code;
  int number = 0;
  std::string text;
};

/// As on a US keyboard. The number is 0 if there is no such key.
KeyOnBoard key_named(const std::string& name, bool is_shifted) {
  static const std::map<std::string, KeyOnBoard> named{{"Enter", {"Enter", "Enter", 13, "\r"}},
                                                       {"Escape", {"Escape", "Escape", 27}},
                                                       {"Tab", {"Tab", "Tab", 9}},
                                                       {"Space", {" ", "Space", 32, " "}},
                                                       {"Backspace", {"Backspace", "Backspace", 8}},
                                                       {"Delete", {"Delete", "Delete", 46}},
                                                       {"Insert", {"Insert", "Insert", 45}},
                                                       {"Home", {"Home", "Home", 36}},
                                                       {"End", {"End", "End", 35}},
                                                       {"PageUp", {"PageUp", "PageUp", 33}},
                                                       {"PageDown", {"PageDown", "PageDown", 34}},
                                                       {"Left", {"ArrowLeft", "ArrowLeft", 37}},
                                                       {"Up", {"ArrowUp", "ArrowUp", 38}},
                                                       {"Right", {"ArrowRight", "ArrowRight", 39}},
                                                       {"Down", {"ArrowDown", "ArrowDown", 40}},
                                                       {"/", {"/", "Slash", 191, "/"}},
                                                       {"?", {"?", "Slash", 191, "?"}},
                                                       {",", {",", "Comma", 188, ","}},
                                                       {".", {".", "Period", 190, "."}},
                                                       {"-", {"-", "Minus", 189, "-"}},
                                                       {"=", {"=", "Equal", 187, "="}},
                                                       {"+", {"+", "Equal", 187, "+"}},
                                                       {"[", {"[", "BracketLeft", 219, "["}},
                                                       {"]", {"]", "BracketRight", 221, "]"}},
                                                       {"!", {"!", "Digit1", 49, "!"}}};
  int number = 0;
  if (const auto found = named.find(name); found != named.end()) {
    return found->second;
  }
  if (RE2::FullMatch(name, R"(F([1-9]|1[0-2]))", &number)) {
    return {name, name, 111 + number};
  }
  if (!RE2::FullMatch(name, "[A-Za-z0-9]")) {
    return {};
  }
  const auto capital = static_cast<char>(std::toupper(name[0]));
  const std::string text(1, is_shifted ? capital : static_cast<char>(std::tolower(capital)));
  return {text, (std::isdigit(capital) != 0 ? "Digit" : "Key") + std::string(1, capital), capital,
          text};
}

} // namespace

void Devices::mouse(const char* type, Point point, const char* button, int count) {
  context_.post(
      tab_, "Input.dispatchMouseEvent",
      {{"type", type}, {"x", point.x}, {"y", point.y}, {"button", button}, {"clickCount", count}});
}

void Devices::move(Point point) {
  tab_.is_pointed_at = point.x >= 0;
  context_.call(tab_, "Input.dispatchMouseEvent",
                {{"type", "mouseMoved"}, {"x", point.x}, {"y", point.y}});
}

void Devices::click(Point point, const char* button, int count, Point leaves_to) {
  mouse("mouseMoved", point);
  for (int click = 1; click <= count; ++click) {
    mouse("mousePressed", point, button, click);
    mouse("mouseReleased", point, button, click);
  }
  move(leaves_to);
}

void Devices::drag(Point from, Point to) {
  mouse("mouseMoved", from);
  mouse("mousePressed", from, "left", 1);
  // Moves that come within one frame would be merged, or not, by chance.
  for (int step = 1; step <= drag_moves; ++step) {
    context_.call(tab_, "Input.dispatchMouseEvent",
                  {{"type", "mouseMoved"},
                   {"button", "left"},
                   {"buttons", 1},
                   {"x", from.x + (to.x - from.x) * step / drag_moves},
                   {"y", from.y + (to.y - from.y) * step / drag_moves}});
  }
  mouse("mouseReleased", to, "left", 1);
  move(parked);
}

bool Devices::press(const std::string& keys) {
  static const std::map<std::string, int> bits{
      {"Alt", 1}, {"Ctrl", 2}, {"Meta", 4}, {"Shift", shift_bit}};
  const std::size_t last = keys.size() < 2 ? 0 : keys.rfind('+', keys.size() - 2) + 1;
  int modifiers = 0;
  for (const std::string& name : split(keys.substr(0, last), '+')) {
    if (!name.empty() && !bits.contains(name)) {
      return false;
    }
    modifiers |= name.empty() ? 0 : bits.at(name);
  }
  const KeyOnBoard key = key_named(keys.substr(last), (modifiers & shift_bit) != 0);
  if (key.number == 0) {
    return false;
  }
  // An access key is taken from the character that Alt leaves as it is.
  const std::string text = (modifiers & ~shift_bit) <= 1 ? key.text : "";
  Context::Json event{{"type", text.empty() ? "rawKeyDown" : "keyDown"},
                      {"modifiers", modifiers},
                      {"key", key.key},
                      {"code", key.code},
                      {"windowsVirtualKeyCode", key.number},
                      {"text", text},
                      {"unmodifiedText", text},
                      {"isSystemKey", (modifiers & 1) != 0}};
  context_.post(tab_, "Input.dispatchKeyEvent", event);
  event.update({{"type", "keyUp"}, {"text", ""}});
  context_.call(tab_, "Input.dispatchKeyEvent", std::move(event));
  return true;
}

void Devices::type(const std::string& text) {
  if (text.empty()) {
    press("Delete");
  }
  for (bool is_first = true; std::string & line : split(text, '\n')) {
    if (!std::exchange(is_first, false)) {
      press("Enter");
    }
    // A key for each letter would cost many times as much. The last is one, for those who listen.
    std::string last;
    if (RE2::PartialMatch(line, "([a-z0-9!.])$", &last)) {
      line.pop_back();
    }
    if (!line.empty()) {
      context_.call(tab_, "Input.insertText", {{"text", line}});
    }
    press(last);
  }
}

} // namespace guidart
