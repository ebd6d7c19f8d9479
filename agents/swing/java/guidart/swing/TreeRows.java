package guidart.swing;

import java.awt.Component;
import java.awt.Rectangle;
import java.util.Collections;
import java.util.List;
import javax.swing.JTree;
import javax.swing.tree.TreePath;

final class TreeRows extends Rows {
  private final JTree tree;

  TreeRows(JTree tree) {
    super(tree);
    this.tree = tree;
  }

  @Override
  String role() {
    return "tree";
  }

  @Override
  int count() {
    return tree.getRowCount();
  }

  @Override
  int depthOf(int row) {
    return tree.getPathForRow(row).getPathCount() - (tree.isRootVisible() ? 1 : 2);
  }

  @Override
  boolean isSelected(int row) {
    return tree.isRowSelected(row);
  }

  private boolean isLeaf(int row) {
    return tree.getModel().isLeaf(tree.getPathForRow(row).getLastPathComponent());
  }

  @Override
  Component cell(int row, int column) {
    Object value = tree.getPathForRow(row).getLastPathComponent();
    return tree.getCellRenderer().getTreeCellRendererComponent(
        tree, value, false, tree.isExpanded(row), isLeaf(row), row, false);
  }

  @Override
  Rectangle boundsOf(int row, int column) {
    return tree.getRowBounds(row);
  }

  @Override
  void addAbilities(int row, List<String> abilities) {
    if (!isLeaf(row)) {
      Collections.addAll(abilities, tree.isExpanded(row) ? "collapse" : "expand", "" + row);
    }
    if (tree.isPathEditable(tree.getPathForRow(row))) {
      Collections.addAll(abilities, "edit", row + ",0");
    }
  }

  @Override
  boolean plan(Gesture gesture, String action, int row, int column, String text) {
    boolean expands = action.equals("expand");
    if (row >= count() || (!expands && !action.equals("collapse") && !action.equals("edit"))) {
      return super.plan(gesture, row >= count() ? "select" : action, row, column, text);
    }
    TreePath path = tree.getPathForRow(row);
    gesture.then(() -> scrollTo(row, 0));
    if (action.equals("edit")) {
      typeIntoEditor(gesture.then(() -> tree.startEditingAtPath(path)), text);
    } else if (isLeaf(row) || tree.isExpanded(row) == expands) {
      gesture.refuse("the row has nothing to " + action);
    } else {
      gesture.then(expands ? () -> tree.expandPath(path) : () -> tree.collapsePath(path));
    }
    return true;
  }
}
