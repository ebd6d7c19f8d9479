#include "qt/qt_row_input.h"

#include "qt/qt_rows.h"

#include <QApplication>
#include <QHeaderView>
#include <QTreeView>

namespace guidart::agent::qt {
namespace {

// From a cell's edge into its check box, in every style.
constexpr int check_box_inset = 9;

QRect area_of_cell(QAbstractItemView* view, int row, int column) {
  if (view == nullptr || !view->isVisible()) {
    return {};
  }
  const QModelIndex index = shown_cell(view, row, column);
  scroll_into_view(view);
  view->scrollTo(index);
  return view->visualRect(index) & view->viewport()->rect();
}

Spot spot_from_edge(QAbstractItemView* view, int row, int column, int inset) {
  const QRect area = area_of_cell(view, row, column);
  return area.isValid() ? Spot{view->viewport(), {area.left() + inset, area.center().y()}} : Spot{};
}

Spot spot_on_title(QAbstractItemView* view, int column) {
  QHeaderView* header = view != nullptr ? header_of(view) : nullptr;
  if (header == nullptr || !header->isVisible()) {
    return {};
  }
  area_of_cell(view, 0, column);
  const QRect area = QRect(header->sectionViewportPosition(column), 0, header->sectionSize(column),
                           header->height()) &
                     header->viewport()->rect();
  return area.isValid() ? Spot{header->viewport(), area.center()} : Spot{};
}

Gesture plan_edit(const QPointer<QAbstractItemView>& view, const Aim& cell, const QString& text) {
  Gesture gesture;
  if (view->editTriggers().testFlag(QAbstractItemView::DoubleClicked)) {
    append_double_click(gesture, cell);
  } else {
    append_click(gesture, cell);
    gesture.push_back(always([] { press_key(Qt::Key_F2); }));
  }
  gesture.push_back({[view, text]() -> std::string {
    if (view == nullptr || !view->viewport()->isAncestorOf(QApplication::focusWidget())) {
      return "the cell does not open for editing";
    }
    replace_text(text);
    return {};
  }});
  gesture.push_back(always([] { press_keys("Enter"); }));
  return gesture;
}

} // namespace

Spot spot_on_cell(QAbstractItemView* view, int row, int column) {
  const QRect area = area_of_cell(view, row, column);
  return area.isValid() ? Spot{view->viewport(), area.center()} : Spot{};
}

Gesture plan_row_input(const QPointer<QAbstractItemView>& view, const Input& input) {
  const std::string& action = input.action;
  const int row = input.numbers()[0];
  const int column = input.numbers()[1];
  const Aim cell = [=] { return spot_on_cell(view, row, column); };
  const auto* tree = qobject_cast<QTreeView*>(view);
  Gesture gesture;
  if (input.text.empty()) {
    return gesture;
  }
  if (action == "select" || action == "right-click") {
    append_click(gesture, cell, action == "select" ? Qt::LeftButton : Qt::RightButton);
  } else if (action == "double-click") {
    append_double_click(gesture, cell);
  } else if (action == "edit") {
    gesture = plan_edit(view, cell, QString::fromStdString(input.text_after_numbers()));
  } else if (action == "check") {
    append_click(gesture, [=] { return spot_from_edge(view, row, column, check_box_inset); });
  } else if (action == "sort") {
    append_click(gesture, [view, title = row] { return spot_on_title(view, title); });
  } else if (tree != nullptr && (action == "expand" || action == "collapse")) {
    const QModelIndex index = shown_cell(view, row, 0);
    if (!view->model()->hasChildren(index) || tree->isExpanded(index) == (action == "expand")) {
      return refusal("the row has nothing to " + action);
    }
    append_click(gesture, [=, inset = -tree->indentation() / 2] {
      return spot_from_edge(view, row, 0, inset);
    });
  }
  return gesture;
}

} // namespace guidart::agent::qt
