#pragma once

#include "gtk/gtk_objects.h"

namespace guidart::agent::gtk {

/// The windows that the application has built, shown or not, oldest first. The windows that hold
/// menus and tooltips are left out.
std::vector<GtkWidget*> application_windows();

/// Every widget of every window, as a user would describe them: a menu's items lie under the entry
/// that opens it, and a tab's page under the tab. Fills `targets` for the handles that it gives
/// out.
std::vector<Node> list_widgets(Targets& targets);

/// See `Toolkit::glance`.
std::vector<Node> list_part(const Targets& latest, const Input& part);

} // namespace guidart::agent::gtk
