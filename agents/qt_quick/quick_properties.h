#pragma once

#include "qt_quick/quick_items.h"

namespace guidart::agent::quick {

/// Gives `node` the role and the properties of `item`. An item that only lays out or decorates gets
/// no role. Returns false if its children are parts of it and not widgets in their own right.
bool read_item(QQuickItem* item, Node& node);

/// The menu that a click on `item` opens, or null.
QObject* menu_of(const QQuickItem* item);

/// Of an action or a shortcut, as events name the keys. `object` may be null.
std::string keys_of(const QObject* object);

/// The windows may have been painted anew.
void forget_window_pictures();

} // namespace guidart::agent::quick
