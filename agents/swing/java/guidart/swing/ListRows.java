package guidart.swing;

import java.awt.Component;
import java.awt.Rectangle;
import javax.swing.JList;

final class ListRows<E> extends Rows {
  private final JList<E> list;

  ListRows(JList<E> list) {
    super(list);
    this.list = list;
  }

  @Override
  String role() {
    return "list";
  }

  @Override
  int count() {
    return list.getModel().getSize();
  }

  @Override
  boolean isSelected(int row) {
    return list.isSelectedIndex(row);
  }

  @Override
  Component cell(int row, int column) {
    E value = list.getModel().getElementAt(row);
    return list.getCellRenderer().getListCellRendererComponent(list, value, row, false, false);
  }

  @Override
  Rectangle boundsOf(int row, int column) {
    return list.getCellBounds(row, row);
  }
}
