#pragma once

#include "guidart/driver/driver.h"

#include <deque>

namespace guidart {

/// A GUI that behaves: menus open, tabs switch, boxes toggle, and what cannot be reached is
/// refused.
class FakeGui {
public:
  using Handler = std::function<void()>;

  struct Part {
    FakeGui* gui = nullptr;
    Handle handle = 0;
    Part* parent = nullptr;
    Widget widget;
    Handler handler;
    bool open = false;
    bool destroyed = false;
    std::vector<Ability> abilities;

    Part& add(const std::string& role, const std::string& label, Handler on_input = {});
    Part& menu(const std::string& label) { return add("menu", label); }
    Part& item(const std::string& label, Handler on_click = {}) {
      return add("menu item", label, std::move(on_click));
    }
    Part& button(const std::string& label, Handler on_click = {}) {
      return add("button", label, std::move(on_click));
    }
    Part& check(const std::string& label) {
      return add("check box", label).set("checked", "false");
    }
    Part& label(const std::string& id, const std::string& text);
    Part& field(const std::string& caption, Handler on_typing = {},
                const std::string& role = "text field");

    Part& set(const std::string& property, const std::string& value);
    [[nodiscard]] const std::string& get(const std::string& property) const {
      return widget.get(property);
    }
    void show();
    void hide();
  };

  /// The first window is the main one, and closing it quits.
  Part& window(const std::string& title);
  /// Hidden until it is shown.
  Part& dialog(const std::string& title, bool modal = true);

  void quit() { end_ = {Ending::exited, "exited with status 0"}; }
  void crash(const std::string& function = "") {
    end_ = {Ending::crashed,
            "killed by SIGSEGV",
            11,
            "",
            {function.empty() ? "app+0x10" : function + " at app.cpp:1"}};
  }
  /// It takes `patience` times the normal deadline.
  void stall(double patience = 1e9);

  /// A number that lives as long as the launch.
  int& counter() { return counters_.emplace_back(); }
  /// Until the next branch, nothing can be branched from what came before.
  void use_connection() { connection_used_ = true; }

  /// Counts the launches of a project. A branch has its launch's.
  std::size_t launch = 0;
  bool is_branch = false;
  bool is_offscreen = false;
  std::string setup;
  /// The one that a handler is called for.
  Input input;

private:
  friend class FakeDriver;

  void give(Part& part);
  void list(const Part& part, Snapshot& snapshot) const;

  std::deque<Part> parts_;
  std::deque<int> counters_;
  std::vector<Part*> stack_;
  Reaction end_;
  double patience_ = 1;
  bool connection_used_ = false;
};

/// Builds the application, once for each launch. A branch is built anew too, and given the same
/// inputs, so one that branches takes its chance from `launch`.
using FakeApp = std::function<void(FakeGui&)>;

class FakeDriver : public Driver {
public:
  /// `next_launch` gives each launch its number.
  explicit FakeDriver(
      FakeApp app, std::function<std::size_t()> next_launch = [] { return 0; })
      : app_(std::move(app)), next_launch_(std::move(next_launch)) {}

  Reaction start(double patience, const std::string& setup) override;
  Reaction perform(const Input& input) override;
  Reaction look(Snapshot& snapshot) override;
  Abilities abilities() override;
  Picture picture() override { return {}; }
  BuildFacts describe() override;
  void set_offscreen(bool offscreen) override { offscreen_ = offscreen && can_branch; }
  Reaction freeze() override;
  Reaction branch(std::size_t depth, double patience) override;

  bool can_branch = false;

  /// The names of the widgets that got input in this launch.
  std::vector<std::string> inputs;
  std::map<std::string, std::string> machine{{"font", "Sans"}};

private:
  void build(std::size_t launch, double patience);

  FakeApp app_;
  std::function<std::size_t()> next_launch_;
  bool offscreen_ = false;
  std::string setup_;
  std::vector<Input> given_;
  /// How many inputs each frozen application has had.
  std::vector<std::size_t> frozen_;
  std::unique_ptr<FakeGui> gui_;
};

} // namespace guidart
