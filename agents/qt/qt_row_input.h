#pragma once

#include "qt/qt_devices.h"

class QAbstractItemView;

namespace guidart::agent::qt {

/// The middle of a cell, which is scrolled into view. `view` may be null.
Spot spot_on_cell(QAbstractItemView* view, int row, int column = 0);

/// Empty unless `input` is for a row, a cell or a column.
Gesture plan_row_input(const QPointer<QAbstractItemView>& view, const Input& input);

} // namespace guidart::agent::qt
