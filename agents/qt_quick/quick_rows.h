#pragma once

#include "qt_quick/quick_items.h"

namespace guidart::agent::quick {

/// Not the view with which a tab bar or a swipe view lays out its children.
bool is_view(const QQuickItem* item);

/// The cells of each row. A view has items only for the rows around those that show.
std::vector<std::vector<QQuickItem*>> rows_of(QQuickItem* view);

void read_view(QQuickItem* view, Node& node);

} // namespace guidart::agent::quick
