#include "support/fake_gui.h"

#include "guidart/model/text.h"

#include <utility>

namespace guidart {

using Part = FakeGui::Part;

Part& Part::add(const std::string& role, const std::string& label, Handler on_input) {
  Part& part = gui->parts_.emplace_back(
      Part{gui, gui->parts_.size() + 1, this, {.role = role}, std::move(on_input)});
  return part.set("label", label).set("visible", "true").set("enabled", "true");
}

Part& Part::label(const std::string& id, const std::string& text) {
  Part& part = add("label", "").set("text", text);
  part.widget.id = id;
  return part;
}

Part& Part::field(const std::string& caption, Handler on_typing, const std::string& role) {
  Part& part = add(role, "", std::move(on_typing)).set("editable", "true");
  part.widget.caption = caption;
  return part;
}

Part& Part::set(const std::string& property, const std::string& value) {
  widget.properties[property] = value;
  std::erase_if(widget.properties, [](const auto& entry) { return entry.second.empty(); });
  return *this;
}

void Part::show() {
  hide();
  set("visible", "true");
  gui->stack_.push_back(this);
}

void Part::hide() {
  set("visible", "false");
  std::erase(gui->stack_, this);
}

Part& FakeGui::window(const std::string& title) {
  Part& part = dialog(title, false);
  part.widget.role = "window";
  part.show();
  return part;
}

Part& FakeGui::dialog(const std::string& title, bool modal) {
  Part& part = parts_.emplace_back(
      Part{this, parts_.size() + 1, nullptr, {.role = "dialog", .type = "Dialog"}});
  return part.set("title", title).set("visible", "false").set("modal", modal ? "true" : "false");
}

void FakeGui::stall(double patience) {
  if (patience > patience_) {
    end_ = {Ending::hung, "its event loop did not become idle"};
  }
}

void FakeGui::give(Part& part) {
  for (Part& other : parts_) {
    const bool opens = input.action == "click" && part.widget.opens_menu();
    other.open = opens && (&other == &part || (other.open && other.parent != part.parent));
    if (part.widget.role == "tab" && other.widget.role == "tab" && other.parent == part.parent) {
      other.set("selected", &other == &part ? "true" : "false");
    }
  }
  if (input.action == "dismiss") {
    return;
  }
  if (input.action == "close") {
    part.handle == 1 ? quit() : part.hide();
  } else if (input.action == "type") {
    part.set("text", part.get("text") + input.text);
  } else if (input.action == "fill") {
    part.set("text", input.text);
  } else if (input.action == "select") {
    part.set("value", split(part.get("items"), '\n').at(std::stoul(input.text)));
  } else if (!part.get("checked").empty()) {
    part.set("checked", part.widget.is("checked") ? "false" : "true");
  }
  if (part.handler) {
    part.handler();
  }
}

void FakeGui::list(const Part& part, Snapshot& snapshot) const {
  if (part.destroyed) {
    return;
  }
  const bool active =
      part.parent != nullptr ? part.open : !stack_.empty() && stack_.back() == &part;
  snapshot.nodes.push_back(
      {part.handle, part.parent != nullptr ? part.parent->handle : 0, active, share(part.widget)});
  for (const Part& child : parts_) {
    if (child.parent == &part) {
      list(child, snapshot);
    }
  }
}

void FakeDriver::build(std::size_t launch, double patience) {
  gui_ = std::make_unique<FakeGui>();
  gui_->patience_ = patience;
  gui_->launch = launch;
  gui_->is_offscreen = offscreen_;
  gui_->setup = setup_;
  inputs.clear();
  app_(*gui_);
}

Reaction FakeDriver::start(double patience, const std::string& setup) {
  setup_ = setup;
  given_.clear();
  frozen_.clear();
  build(next_launch_(), patience);
  return gui_->end_;
}

Reaction FakeDriver::freeze() {
  frozen_.push_back(given_.size());
  gui_->connection_used_ = false;
  return {};
}

Reaction FakeDriver::branch(std::size_t depth, double patience) {
  if (gui_->connection_used_) {
    return {Ending::refused, "the test before used a connection"};
  }
  given_.resize(frozen_.at(depth));
  frozen_.resize(depth + 1);
  build(gui_->launch, patience);
  gui_->is_branch = true;
  for (const Input& input : std::exchange(given_, {})) {
    perform(input);
  }
  gui_->connection_used_ = false;
  return {};
}

Reaction FakeDriver::perform(const Input& input) {
  Part& part = gui_->parts_.at(input.handle - 1);
  for (const Part* outer = part.parent; outer != nullptr; outer = outer->parent) {
    if ((outer->widget.opens_menu() && !outer->open) || outer->widget.is_not("selected") ||
        part.widget.is_not("enabled")) {
      return {Ending::refused, "it is covered or out of view"};
    }
  }
  inputs.push_back(part.widget.name());
  given_.push_back(input);
  gui_->input = input;
  gui_->give(part);
  return gui_->end_;
}

Reaction FakeDriver::look(Snapshot& snapshot) {
  snapshot = {};
  for (const Part& part : gui_->parts_) {
    if (part.parent == nullptr) {
      gui_->list(part, snapshot);
    }
  }
  return {};
}

Abilities FakeDriver::abilities() {
  Abilities found;
  for (const Part& part : gui_->parts_) {
    found[part.handle] = part.abilities;
  }
  return found;
}

BuildFacts FakeDriver::describe() {
  return {.machine = machine,
          .properties = {"checked", "complaint", "display", "editable", "enabled", "formats",
                         "items", "label", "modal", "pixels", "selected", "text", "title",
                         "tooltip", "value", "visible"},
          .offscreen = offscreen_};
}

} // namespace guidart
