#pragma once

#include "guidart/model/gui_model.h"
#include "guidart/os/files.h"

namespace guidart {

/// Writes model, efg and eig into `folder`, each as JSON, DOT and SVG. The graphs are too dense to
/// draw event by event, so their pictures have one box for each window and menu.
/// Returns why there are no pictures, or nothing.
std::string export_model(const GuiModel& model, const fs::path& folder);

} // namespace guidart
