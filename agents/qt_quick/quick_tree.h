#pragma once

#include "qt_quick/quick_items.h"

namespace guidart::agent::quick {

/// Shown or not, oldest first. Those that lie within a widget are among them.
std::vector<QQuickWindow*> quick_windows();

/// The nodes of `window` and then of its popups, each of which counts as a window. With a `host`,
/// the first come under that handle and there is none for the window itself.
struct WindowNodes {
  std::vector<Node> content;
  std::vector<Node> popups;
};
WindowNodes list_items(QQuickWindow* window, Handle host, Targets& targets);

/// Qt's own chooser shows the machine's files, which are not the application's state.
bool is_stock_chooser(const QObject* popup);
/// The button of a dialog that has the role, as QDialogButtonBox numbers them, or null.
QQuickItem* dialog_button(const QObject* dialog, int role);
constexpr int accept_role = 0;
constexpr int reject_role = 1;

} // namespace guidart::agent::quick
