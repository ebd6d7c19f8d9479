#pragma once

#include "guidart/model/event.h"
#include "guidart/model/widget.h"

#include <optional>

/// The words for events, both ways.
namespace guidart {

/// As reports show it. `path` is that of the widget.
std::string name_event(const std::string& action, const std::string& input, const Widget& widget,
                       const std::string& path);

/// The action and the input of the event of `widget` that has this name, whether or not the widget
/// offers it.
std::optional<std::pair<std::string, std::string>>
read_event(const std::string& name, const Widget& widget, const std::string& path);

/// The text of one cell of a list, a tree or a table. `place` is "row" or "row,column", from 0.
std::string cell_text(const Widget& view, const std::string& place);

} // namespace guidart
