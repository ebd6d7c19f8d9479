#pragma once

#include "qt/qt_objects.h"

namespace guidart::agent::qt {

/// The windows that the application has built, shown or not, oldest first. Tooltips and other
/// windows that belong to Qt's machinery are left out.
std::vector<QWidget*> application_windows();

/// Every widget of every window, as a user would describe them: a menu's items lie under the entry
/// that opens it, and a tab's page under the tab. Fills `targets` for the handles that it gives
/// out.
std::vector<Node> list_widgets(Targets& targets);

/// See `Toolkit::glance`.
std::vector<Node> list_part(const Targets& latest, const Input& part);

} // namespace guidart::agent::qt
