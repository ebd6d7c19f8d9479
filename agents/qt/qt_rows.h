#pragma once

#include "loop/toolkit.h"

#include <QModelIndex>

class QAbstractItemView;
class QHeaderView;

/// Lists, trees and tables. Their rows are counted as they are shown: hidden ones are skipped, and
/// the children of expanded ones count.
namespace guidart::agent::qt {

void read_item_view(const QAbstractItemView* view, Node& node);

/// Invalid if there is no such cell. A list has only column 0.
QModelIndex shown_cell(const QAbstractItemView* view, int row, int column);

/// Null unless the view shows the titles of its columns.
QHeaderView* header_of(const QAbstractItemView* view);

void add_row_abilities(const QAbstractItemView* view, Handle handle, std::vector<Ability>& list);

} // namespace guidart::agent::qt
