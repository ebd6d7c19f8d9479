#include "qt_quick/quick_rows.h"

#include <algorithm>
#include <map>

namespace guidart::agent::quick {
namespace {

constexpr int most_indexes_tried = 5000;

std::vector<std::vector<QQuickItem*>> rows_of_table(QQuickItem* view) {
  std::map<qreal, std::map<qreal, QQuickItem*>> places;
  for (QQuickItem* cell : item_in(view, "contentItem")->childItems()) {
    // Cells that wait to be used again are hidden.
    if (cell->isVisible() && cell->width() > 0) {
      places[cell->y()][cell->x()] = cell;
    }
  }
  std::vector<std::vector<QQuickItem*>> rows;
  for (const auto& [top, cells] : places) {
    rows.emplace_back();
    for (const auto& [left, cell] : cells) {
      rows.back().push_back(cell);
    }
  }
  return rows;
}

std::string text_of_cell(const QQuickItem* cell) {
  const bool has_box = is_a(cell, "QQuickAbstractButton") && is_true(cell, "checkable");
  return (!has_box ? "" : is_true(cell, "checked") ? "[x] " : "[ ] ") + words_in(cell);
}

} // namespace

bool is_view(const QQuickItem* item) {
  const QQuickItem* outer = item->parentItem();
  return is_a(item, "QQuickTableView") ||
         (is_a(item, "QQuickItemView") && !is_a(outer, "QQuickContainer"));
}

std::vector<std::vector<QQuickItem*>> rows_of(QQuickItem* view) {
  if (is_a(view, "QQuickTableView")) {
    return rows_of_table(view);
  }
  std::vector<std::vector<QQuickItem*>> rows;
  const int count = std::min(view->property("count").toInt(), most_indexes_tried);
  for (int index = 0; index < count && std::ssize(rows) < most_rows; ++index) {
    if (QQuickItem* row = item_at(view, index, "itemAtIndex")) {
      rows.push_back({row});
    }
  }
  return rows;
}

void read_view(QQuickItem* view, Node& node) {
  const bool is_table = is_a(view, "QQuickTableView");
  node.role = is_table ? "table" : "list";
  std::string items;
  std::string selection;
  for (int number = 0; const std::vector<QQuickItem*>& cells : rows_of(view)) {
    std::string text;
    for (const QQuickItem* cell : cells) {
      text += (cell == cells.front() ? "" : "\t") + text_of_cell(cell);
    }
    items += (number++ == 0 ? "" : "\n") + text;
    if (is_table ? is_true(cells.front(), "selected") : cells[0] == item_in(view, "currentItem")) {
      selection += (selection.empty() ? "" : "\n") + text;
    }
  }
  node.set("items", items);
  node.set("selection", selection);
  node.set("count", text_in(view, is_table ? "rows" : "count").toStdString());
}

} // namespace guidart::agent::quick
