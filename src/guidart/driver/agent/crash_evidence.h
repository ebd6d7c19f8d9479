#pragma once

#include "guidart/model/reaction.h"

namespace guidart {

/// Turns frames given as "ADDRESS FILE" into functions and source lines, as far as the files tell.
/// Of several frames in a row in one system library, only the innermost is kept.
std::vector<std::string> name_frames(const std::vector<std::string>& frames);

/// Makes `reaction` a crash if `printed` holds a sanitizer's report or an uncaught Python
/// exception. Many programs carry on after either.
void add_printed_fault(const std::string& printed, Reaction& reaction);

/// The whole lines among the last `most` bytes.
std::string last_lines(const std::string& text, std::size_t most);

} // namespace guidart
