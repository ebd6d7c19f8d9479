#include "guidart/model/widget.h"

namespace guidart {

const std::string& Widget::get(std::string_view property) const {
  static const std::string absent;
  const auto found = properties.find(property);
  return found != properties.end() ? found->second : absent;
}

bool Widget::is_window() const { return role == "window" || role == "dialog" || role == "popup"; }

bool Widget::is_command() const {
  return (role.ends_with("button") && role != "menu button") || role.ends_with("menu item") ||
         role == "check box" || role == "link";
}

const std::string& Widget::name() const {
  // A display that paints itself often gives its content as its accessible name.
  if ((role == "custom" || role == "canvas") && !id.empty()) {
    return id;
  }
  for (const std::string* clue : {&get("title"), &get("label"), &caption, &get("name"),
                                  &get("placeholder"), &get("tooltip"), &id}) {
    if (clue->find_first_not_of(' ') != std::string::npos) {
      return *clue;
    }
  }
  return get("icon");
}

SharedWidget share(Widget widget) {
  widget.hash = key_of(widget.role, widget.type, widget.id, widget.caption);
  for (const auto& [name, value] : widget.properties) {
    widget.hash = key_of(widget.hash, name, value);
  }
  return std::make_shared<const Widget>(std::move(widget));
}

} // namespace guidart
