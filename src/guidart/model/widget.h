#pragma once

#include "guidart/model/key.h"

#include <map>
#include <memory>
#include <string>

namespace guidart {

using Properties = std::map<std::string, std::string, std::less<>>;

/// What one widget shows. docs/agents.md lists the roles and the properties.
struct Widget {
  std::string role;
  /// The toolkit's class, the programmer's name for it and the label beside it: clues to its
  /// identity, which are never compared.
  std::string type;
  std::string id;
  std::string caption;
  Properties properties;
  /// Of all the above. Set by `share`.
  Key hash = 0;
  /// The packed pictures that its properties name, if it comes straight from a driver.
  std::map<std::string, std::shared_ptr<const std::string>> pictures;

  /// An absent property is empty.
  [[nodiscard]] const std::string& get(std::string_view property) const;
  [[nodiscard]] bool is(std::string_view property) const { return get(property) == "true"; }
  [[nodiscard]] bool is_not(std::string_view property) const { return get(property) == "false"; }

  [[nodiscard]] bool is_window() const;
  [[nodiscard]] bool opens_menu() const { return role == "menu" || role == "menu button"; }
  /// A button, a menu item, or another widget that does one thing when it is clicked.
  [[nodiscard]] bool is_command() const;

  /// Not a widget, but something that went wrong: a message, a failed check, an uncaught exception,
  /// or an origin that a page was kept from.
  [[nodiscard]] bool is_complaint() const {
    return role == "message" || role == "check" || role == "exception" || role == "origin";
  }
  /// Not a widget, but something that the application saved or sent.
  [[nodiscard]] bool is_output() const { return role == "file" || role == "request"; }
  /// A request that did not get out, or an origin that no request got to.
  [[nodiscard]] bool is_held_back() const { return type == "held back"; }
  /// What a user would call it, or nothing.
  [[nodiscard]] const std::string& name() const;
};

/// Most widgets stay the same from step to step, so states share them.
using SharedWidget = std::shared_ptr<const Widget>;
SharedWidget share(Widget widget);

} // namespace guidart
