#pragma once

#include "gtk/gtk_objects.h"

namespace guidart::agent::gtk {

/// Empty unless `input` is for a row, a cell or a column.
Gesture plan_row_input(GtkTreeView* view, const Input& input);

} // namespace guidart::agent::gtk
