package guidart.swing;

import java.awt.Component;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JTable;
import javax.swing.table.JTableHeader;

final class TableRows extends Rows {
  private final JTable table;

  TableRows(JTable table) {
    super(table);
    this.table = table;
  }

  @Override
  String role() {
    return "table";
  }

  @Override
  int count() {
    return table.getRowCount();
  }

  @Override
  int columns() {
    return table.getColumnCount();
  }

  @Override
  boolean isSelected(int row) {
    return table.isRowSelected(row);
  }

  @Override
  Component cell(int row, int column) {
    // As it is painted: applications colour their rows in an override of this.
    return table.prepareRenderer(table.getCellRenderer(row, column), row, column);
  }

  @Override
  Rectangle boundsOf(int row, int column) {
    return table.getCellRect(row, column, false);
  }

  private boolean hasHeader() {
    return table.getTableHeader() != null && table.getTableHeader().getParent() != null;
  }

  @Override
  void read(Node node) {
    super.read(node);
    List<String> titles = new ArrayList<>();
    for (int column = 0; hasHeader() && column < Math.min(columns(), MOST_COLUMNS); ++column) {
      titles.add(String.valueOf(table.getColumnModel().getColumn(column).getHeaderValue()));
    }
    node.set("headers", String.join("\t", titles));
  }

  @Override
  void addAbilities(int row, List<String> abilities) {
    boolean sorts = row == 0 && hasHeader()
        && (table.getRowSorter() != null
            || Classes.hasOwnListener(table.getTableHeader().getMouseListeners()));
    for (int column = 0; column < Math.min(columns(), MOST_COLUMNS); ++column) {
      if (sorts) {
        Collections.addAll(abilities, "sort", "" + column);
      }
      if (table.isCellEditable(row, column)) {
        String kind = cell(row, column) instanceof AbstractButton ? "check" : "edit";
        Collections.addAll(abilities, kind, row + "," + column);
      }
    }
  }

  @Override
  boolean plan(Gesture gesture, String action, int row, int column, String text) {
    if (action.equals("sort") && hasHeader()) {
      JTableHeader header = table.getTableHeader();
      gesture.then(() -> scrollTo(0, row));
      Mouse.click(gesture, "click", header, () -> header.getHeaderRect(row));
      gesture.then(Host::parkPointer);
    } else if (action.equals("edit") && row < count() && column < columns()) {
      gesture.then(() -> {
        scrollTo(row, column);
        table.requestFocusInWindow();
        table.changeSelection(row, column, false, false);
      });
      typeIntoEditor(gesture.then(() -> table.editCellAt(row, column)), text);
    } else {
      return super.plan(gesture, action, row, column, text);
    }
    return true;
  }
}
