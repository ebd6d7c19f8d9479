#pragma once

#include "guidart/model/gui_model.h"

namespace guidart {

/// Each field with Enter after it, and each run of fields with the buttons that follow them.
std::vector<std::vector<Key>> sequences_that_send_forms(const GuiModel& model, Key setup);

} // namespace guidart
