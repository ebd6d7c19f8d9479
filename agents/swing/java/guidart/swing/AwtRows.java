package guidart.swing;

import java.awt.Choice;
import java.awt.Component;
import java.awt.ItemSelectable;
import java.awt.Rectangle;
import java.awt.event.ActionEvent;
import java.awt.event.ItemEvent;

/** AWT's choice and list. They do not say where a row lies, so it is chosen as their peers do. */
final class AwtRows extends Rows {
  private final Choice choice;
  private final java.awt.List list;

  AwtRows(Component view) {
    super(view);
    choice = view instanceof Choice ? (Choice) view : null;
    list = choice == null ? (java.awt.List) view : null;
  }

  @Override
  String role() {
    return choice != null ? "combo box" : "list";
  }

  @Override
  int count() {
    return choice != null ? choice.getItemCount() : list.getItemCount();
  }

  @Override
  boolean isSelected(int row) {
    return choice != null ? row == choice.getSelectedIndex() : list.isIndexSelected(row);
  }

  @Override
  String textOf(int row, int column) {
    return choice != null ? choice.getItem(row) : list.getItem(row);
  }

  @Override
  Component cell(int row, int column) {
    return view;
  }

  @Override
  Rectangle boundsOf(int row, int column) {
    return null;
  }

  @Override
  boolean plan(Gesture gesture, String action, int row, int column, String text) {
    if (row >= count() || action.equals("right-click")) {
      gesture.refuse("it has no such row");
    }
    gesture.then(() -> {
      if (choice != null) {
        choice.select(row);
      } else {
        list.select(row);
      }
      Object item = choice != null ? choice.getItem(row) : (Object) row;
      view.dispatchEvent(new ItemEvent(
          (ItemSelectable) view, ItemEvent.ITEM_STATE_CHANGED, item, ItemEvent.SELECTED));
      if (action.equals("double-click")) {
        view.dispatchEvent(new ActionEvent(view, ActionEvent.ACTION_PERFORMED, textOf(row, 0)));
      }
    });
    return true;
  }
}
