package guidart.swing;

import java.awt.Component;
import java.awt.Rectangle;
import javax.swing.JComboBox;
import javax.swing.JList;
import javax.swing.plaf.basic.ComboPopup;

final class ComboRows<E> extends Rows {
  private static final int ARROW_WIDTH = 12;

  private final JComboBox<E> combo;

  ComboRows(JComboBox<E> combo) {
    super(combo);
    this.combo = combo;
  }

  @Override
  String role() {
    return "combo box";
  }

  @Override
  int count() {
    return combo.getItemCount();
  }

  @Override
  boolean isSelected(int row) {
    return row == combo.getSelectedIndex();
  }

  @Override
  Component cell(int row, int column) {
    return combo.getRenderer().getListCellRendererComponent(
        list(), combo.getItemAt(row), row, false, false);
  }

  @Override
  Rectangle boundsOf(int row, int column) {
    return list().getCellBounds(row, row);
  }

  private JList<? extends E> list() {
    @SuppressWarnings("unchecked")
    JList<? extends E> list = ((ComboPopup) combo.getUI().getAccessibleChild(combo, 0)).getList();
    return list;
  }

  @Override
  void read(Node node) {
    super.read(node);
    node.set("editable", combo.isEditable());
    if (combo.isEditable()) {
      node.set("value", textIn(combo.getEditor().getEditorComponent()));
    }
  }

  @Override
  boolean plan(Gesture gesture, String action, int row, int column, String text) {
    if (!action.equals("select")) {
      return false;
    }
    if (row >= count()) {
      gesture.refuse("it has no such row");
    }
    gesture.then(() -> Widgets.scrollIntoView(combo));
    // The middle of an editable box is its text; the arrow is at the end.
    Mouse.click(gesture, "click", combo,
        () -> new Rectangle(combo.getWidth() - ARROW_WIDTH, 0, ARROW_WIDTH, combo.getHeight()));
    gesture.pause().attempt(() -> combo.isPopupVisible() ? "" : "its list did not open");
    gesture.then(() -> list().ensureIndexIsVisible(row));
    Mouse.click(gesture, "click", list(), () -> boundsOf(row, 0));
    gesture.then(Host::parkPointer);
    return true;
  }
}
