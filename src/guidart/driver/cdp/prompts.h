#pragma once

#include "guidart/driver/cdp/context.h"
#include "guidart/driver/driver.h"

/// The browser's own dialogs, as windows.
namespace guidart {

/// Adds the tab's open dialog, in front of all else.
void list_prompt(const Tab& tab, const Scrubber& scrub, Snapshot& snapshot);
void add_prompt_abilities(Context& context, Tab& tab, Abilities& abilities);

/// Gives the input to the tab's open dialog. Returns why it cannot, or nothing. `plan` says where
/// the files are that can be chosen.
std::string answer_prompt(Context& context, Tab& tab, const Input& input, const LaunchPlan& plan);

} // namespace guidart
