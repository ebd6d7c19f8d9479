#pragma once

#include "atspi/desk.h"
#include "atspi/elements.h"

#include <unordered_map>

namespace guidart::agent::atspi {

/// What a handle stands for.
struct Target {
  Element* element = nullptr;
  std::string role;
  /// The display's window that it lies in. 0 for a popup.
  Desk::Id window = 0;
  /// What `select` can choose.
  std::vector<Element*> rows;
};
using Targets = std::unordered_map<Handle, Target>;

/// The properties that the bus has.
inline constexpr std::array readable_properties{
    "checked", "count",    "editable",  "enabled", "formats", "headers", "items", "label",  "modal",
    "range",   "selected", "selection", "text",    "title",   "tooltip", "value", "visible"};

/// The widgets of the windows that show. Fills `targets` for the handles that it gives out.
std::vector<Node> list_widgets(const std::vector<Element*>& windows, const Desk& desk,
                               Targets& targets);

/// The items of the menu that `entry` opens.
std::vector<Element*> items_of(const Element& entry);
/// The part of a text area or a combo box that takes the keys.
Element& field_of(Element& element);
/// A button of a file chooser, by any of its labels, or null.
Element* button_in(const Element& chooser, std::initializer_list<std::string_view> labels);

} // namespace guidart::agent::atspi
