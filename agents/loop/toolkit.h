#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace guidart::agent {

/// Names one widget for as long as it lives. Never reused, and never 0.
using Handle = std::uint64_t;

/// The handle of a part of an object, such as one tab of a tab bar. Part 0 is the object itself.
constexpr Handle handle_of(std::uint64_t serial, std::uint64_t part = 0) {
  return serial << 24U | part;
}

/// One widget, as docs/agents.md describes it.
struct Node {
  Handle handle = 0;
  Handle parent = 0;
  std::string role;
  std::string type;
  std::string id;
  std::string caption;
  bool active = false;
  std::vector<std::pair<std::string, std::string>> properties;

  void set(const char* name, std::string value) {
    if (!value.empty()) {
      properties.emplace_back(name, std::move(value));
    }
  }
  void flag(const char* name, bool value) {
    properties.emplace_back(name, value ? "true" : "false");
  }
  bool operator==(const Node&) const = default;
};

/// Every property that an agent may report. A baseline keeps this list, so that one that is added
/// later is not taken for a change.
inline constexpr std::array known_properties{
    "checked",     "chooser", "count",     "cursor",   "declared",  "description", "display",
    "editable",    "enabled", "font",      "formats",  "headers",   "icon",        "image",
    "items",       "label",   "modal",     "name",     "offscreen", "overlaps",    "pixels",
    "placeholder", "range",   "reachable", "selected", "selection", "shortcut",    "style",
    "text",        "title",   "tooltip",   "value",    "visible",   "wraps"};

/// Limits that keep a snapshot small whatever the application shows.
constexpr int most_rows = 500;
constexpr int most_columns = 30;
/// Only this many rows at the top of a view have abilities.
constexpr int most_rows_offered = 12;

/// Something that a widget takes besides what its role says. docs/agents.md lists the kinds.
struct Ability {
  Handle handle = 0;
  std::string kind;
  std::string text;
};

/// Where a widget shows on the screen.
struct Area {
  Handle handle = 0;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

struct Input {
  Handle handle = 0;
  std::string action;
  std::string text;

  /// Of a glance: whether it takes in a window.
  [[nodiscard]] bool covers(bool is_active, bool is_visible) const {
    return text == "all" || (text == "visible" && is_visible) || (text == "active" && is_active);
  }

  /// The numbers that `text` starts with, such as a row and a column. Missing ones are 0.
  [[nodiscard]] std::array<int, 4> numbers() const {
    std::array<int, 4> found{};
    std::sscanf(text.c_str(), "%d,%d,%d,%d", found.data(), &found[1], &found[2], &found[3]);
    return found;
  }
  /// What follows those numbers and a space.
  [[nodiscard]] std::string text_after_numbers() const { return text.substr(text.find(' ') + 1); }
};

/// One piece of a user's input. It runs from the event loop, which goes idle before the next piece.
struct Stage {
  /// Returns why the input cannot be given, or nothing. It may not return while a dialog is open.
  std::function<std::string()> run;
  /// Whether timers get a moment to fire afterwards, as a popup needs before it takes a click.
  bool pause = false;
};
using Gesture = std::vector<Stage>;

constexpr const char* out_of_reach = "it is covered or out of view";

/// A stage that cannot be refused.
inline Stage always(std::function<void()> action, bool pause = false) {
  return {[action = std::move(action)] {
            action();
            return std::string();
          },
          pause};
}

inline Gesture refusal(const std::string& reason) {
  return {{[reason] { return reason; }}};
}

struct Image {
  int width = 0;
  int height = 0;
  /// Blue, green, red and one unused byte for each pixel, row by row.
  std::string pixels;
};

/// All that an agent must know about its toolkit. Only stages may run the application's handlers.
class Toolkit {
public:
  virtual ~Toolkit() = default;

  /// Makes the event loop call `callback` whenever `descriptor` is readable, in nested loops too.
  virtual void watch(int descriptor, void (*callback)()) = 0;
  /// Does a window manager's job and flushes the display. True if that gave the loop new work.
  virtual bool tidy() { return false; }
  /// True once a window other than a splash screen is shown.
  virtual bool has_window() = 0;
  /// Every widget, parents before their children.
  virtual std::vector<Node> widgets() = 0;
  /// Reads only the "widget" of the latest list that `part` has the handle of, or the "active"
  /// window, the "visible" ones or "all", as its text says. Nothing if it cannot.
  virtual std::optional<std::vector<Node>> glance(const Input& /*part*/) { return std::nullopt; }

  /// Of the widgets of the latest list.
  virtual std::vector<Ability> abilities() = 0;
  /// Of those that show.
  virtual std::vector<Area> areas() = 0;
  /// Writes the counters of a coverage tool other than gcov into `folder`.
  virtual void write_counters(const std::string& /*folder*/) {}
  /// The stages that give `input` to a widget of the latest list.
  virtual Gesture plan(const Input& input) = 0;
  /// The toolkit's version, theme and font.
  virtual std::map<std::string, std::string> describe() = 0;
  /// What the windows show. Only a toolkit that can do without the display is asked.
  virtual Image picture() { return {}; }
  /// Another whenever that picture is.
  virtual std::uint64_t screen_hash() { return 0; }
  /// The program and its code, given the program and the libraries of this process.
  virtual std::vector<std::string> files(std::vector<std::string> loaded) { return loaded; }
  /// Which of the `known_properties` it can read at all.
  virtual std::vector<std::string> properties() {
    return {known_properties.begin(), known_properties.end()};
  }

  /// Whether its loop spins, and does not sleep, while it waits for the next frame.
  [[nodiscard]] virtual bool spins_for_frames() const { return false; }
  /// Whether its loop waits for the other threads before each turn. Otherwise chance decides if a
  /// frame is drawn before a short job is done, and an animation that starts then may differ.
  [[nodiscard]] virtual bool takes_turns_with_threads() const { return false; }
  /// Whether the application's handlers run on another thread than the agent, or in another
  /// process.
  [[nodiscard]] virtual bool is_remote() const { return false; }
  /// Only of a remote one, which does its tidying here. It puts a question behind all that the
  /// handlers have to do, unless the one before is still open.
  enum class Roll { asked, unanswered, answered };
  virtual Roll call_roll() { return Roll::answered; }
};

} // namespace guidart::agent
