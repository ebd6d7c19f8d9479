#pragma once

#include "guidart/driver/pool.h"
#include "guidart/rip/budget.h"
#include "guidart/rip/visit.h"

namespace guidart {

/// Typing into the main window's text area. Null if it has none.
const Event* edit_of_document(const GuiModel& model, Key setup);

/// Each command after typing, and each right click after selecting. Copy needs a selection, and New
/// asks only about a changed document.
std::vector<std::vector<Key>> sequences_after_an_edit(const GuiModel& model, Key setup);

/// Looks for sequences after which events of `wanted`, all disabled or hidden so far, are possible.
/// It repeats each command, fills in each form, and takes walks that the model alone decides. No
/// step can be left out of a sequence that it returns.
std::vector<std::vector<Key>> search_for_enablers(Pool& pool, const VisitGuide& guide,
                                                  const std::vector<Event>& wanted,
                                                  const Budget& budget, Progress& progress);

} // namespace guidart
