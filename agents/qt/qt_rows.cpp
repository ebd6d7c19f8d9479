#include "qt/qt_rows.h"

#include "loop/format_list.h"
#include "qt/qt_styles.h"

#include <QHeaderView>
#include <QListView>
#include <QTableView>
#include <QTreeView>

namespace guidart::agent::qt {
namespace {

// Each look of a cell is one more question to the application's model.
constexpr int most_rows_with_formats = 100;

struct Row {
  /// Its first cell.
  QModelIndex index;
  int columns = 0;
  int depth = 0;

  [[nodiscard]] QModelIndex cell(int column) const {
    return index.sibling(index.row(), index.column() + column);
  }
};

void append_rows(const QAbstractItemView* view, const QModelIndex& parent, int depth, int most,
                 std::vector<Row>& rows) {
  const QAbstractItemModel* model = view->model();
  const auto* list = qobject_cast<const QListView*>(view);
  const auto* tree = qobject_cast<const QTreeView*>(view);
  const int columns = list != nullptr ? 1 : std::min(model->columnCount(parent), most_columns);
  const int count = model->rowCount(parent);
  for (int row = 0; row < count && std::ssize(rows) < most; ++row) {
    if ((list != nullptr && list->isRowHidden(row)) ||
        (tree != nullptr && tree->isRowHidden(row, parent))) {
      continue;
    }
    const QModelIndex index = model->index(row, list != nullptr ? list->modelColumn() : 0, parent);
    rows.push_back({index, columns, depth});
    if (tree != nullptr && tree->isExpanded(index)) {
      append_rows(view, index, depth + 1, most, rows);
    }
  }
}

std::vector<Row> shown_rows(const QAbstractItemView* view, int most) {
  std::vector<Row> rows;
  if (view->model() != nullptr) {
    append_rows(view, view->rootIndex(), 0, most, rows);
  }
  return rows;
}

std::string shown_text(const QModelIndex& index) {
  const QVariant check = index.data(Qt::CheckStateRole);
  const char* box = !check.isValid() ? "" : check.toInt() == Qt::Unchecked ? "[ ] " : "[x] ";
  return box + index.data().toString().replace('\n', ' ').toStdString();
}

std::string titles_of(const QHeaderView* header) {
  std::string titles;
  for (int column = 0; column < std::min(header->count(), most_columns); ++column) {
    const QString title = header->model()->headerData(column, Qt::Horizontal).toString();
    titles += column == 0 ? "" : "\t";
    titles += header->isSectionHidden(column) ? "" : title.simplified().toStdString();
  }
  return titles;
}

} // namespace

void read_item_view(const QAbstractItemView* view, Node& node) {
  node.role = qobject_cast<const QListView*>(view) != nullptr   ? "list"
              : qobject_cast<const QTreeView*>(view) != nullptr ? "tree"
                                                                : "table";
  if (view->model() == nullptr) {
    return;
  }
  std::string items;
  FormatList formats;
  for (int number = 0; const Row& row : shown_rows(view, most_rows)) {
    items += number == 0 ? "" : "\n";
    items.append(2 * static_cast<std::size_t>(row.depth), ' ');
    for (int column = 0; column < row.columns; ++column) {
      const QModelIndex cell = row.cell(column);
      items += (column == 0 ? "" : "\t") + shown_text(cell);
      if (const std::string look =
              number < most_rows_with_formats ? look_of(cell, view->font()) : "";
          !look.empty()) {
        formats.add(cell_place(number, column), look);
      }
    }
    ++number;
  }
  node.set("items", items);
  node.set("formats", formats.take());
  node.set("count", std::to_string(view->model()->rowCount(view->rootIndex())));
  if (const QHeaderView* header = header_of(view)) {
    node.set("headers", titles_of(header));
  }
  std::string selection;
  for (const QItemSelectionRange& range : view->selectionModel()->selection()) {
    selection += (selection.empty() ? "" : "\n") + shown_text(range.topLeft());
    selection += range.height() > 1 ? " to " + shown_text(range.bottomRight()) : "";
  }
  node.set("selection", selection);
}

QModelIndex shown_cell(const QAbstractItemView* view, int row, int column) {
  const std::vector<Row> rows = shown_rows(view, row + 1);
  return row >= 0 && std::ssize(rows) > row ? rows.back().cell(column) : QModelIndex();
}

QHeaderView* header_of(const QAbstractItemView* view) {
  const auto* tree = qobject_cast<const QTreeView*>(view);
  const auto* table = qobject_cast<const QTableView*>(view);
  QHeaderView* header = tree != nullptr    ? tree->header()
                        : table != nullptr ? table->horizontalHeader()
                                           : nullptr;
  return header != nullptr && header->model() != nullptr && header->isVisibleTo(view) ? header
                                                                                      : nullptr;
}

void add_row_abilities(const QAbstractItemView* view, Handle handle, std::vector<Ability>& list) {
  const auto* tree = qobject_cast<const QTreeView*>(view);
  const bool takes_edits = (view->editTriggers() & (QAbstractItemView::DoubleClicked |
                                                    QAbstractItemView::EditKeyPressed)) != 0;
  for (int number = 0; const Row& row : shown_rows(view, most_rows_offered)) {
    const std::string place = std::to_string(number++);
    if (tree != nullptr && tree->itemsExpandable() && view->model()->hasChildren(row.index) &&
        (row.depth > 0 || tree->rootIsDecorated())) {
      list.push_back({handle, tree->isExpanded(row.index) ? "collapse" : "expand", place});
    }
    for (int column = 0; column < row.columns; ++column) {
      const QModelIndex cell = row.cell(column);
      const Qt::ItemFlags flags = cell.flags();
      if (!flags.testFlag(Qt::ItemIsEnabled) || view->visualRect(cell).isEmpty()) {
        continue;
      }
      if (flags.testFlag(Qt::ItemIsUserCheckable) && cell.data(Qt::CheckStateRole).isValid()) {
        list.push_back({handle, "check", place + "," + std::to_string(column)});
      } else if (takes_edits && flags.testFlag(Qt::ItemIsEditable)) {
        list.push_back({handle, "edit", place + "," + std::to_string(column)});
      }
    }
  }
  const QHeaderView* header = header_of(view);
  // A table's titles take clicks in any case, to select their columns.
  const bool sorts = header != nullptr && header->sectionsClickable() &&
                     (tree != nullptr || header->isSortIndicatorShown());
  for (int column = 0; sorts && column < std::min(header->count(), most_columns); ++column) {
    if (!header->isSectionHidden(column)) {
      list.push_back({handle, "sort", std::to_string(column)});
    }
  }
}

} // namespace guidart::agent::qt
