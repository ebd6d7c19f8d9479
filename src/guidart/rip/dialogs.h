#pragma once

#include "guidart/model/gui_model.h"

namespace guidart {

/// Each dialog, filled in and sent with each of its first buttons: once with only its fields, and
/// once with other choices too. The former also goes on to the commands that need a dialog first,
/// as Find Next does. `edit` comes first unless it is null, so that a search has a match.
std::vector<std::vector<Key>> sequences_that_send_dialogs(const GuiModel& model, Key setup,
                                                          const Event* edit);

} // namespace guidart
