#pragma once

#include "loop/toolkit.h"

class QAction;
class QWidget;

namespace guidart::agent::qt {

/// Gives `node` the role and the properties of `widget`. A widget that only lays out others gets
/// no role. Returns false if its children are parts of it and not widgets in their own right.
bool read_widget(QWidget* widget, Node& node);

/// The same for an action as a menu shows it.
void read_menu_item(const QAction* action, Node& node);

} // namespace guidart::agent::qt
