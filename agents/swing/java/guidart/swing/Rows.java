package guidart.swing;

import java.awt.Choice;
import java.awt.Component;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JProgressBar;
import javax.swing.JTable;
import javax.swing.JToggleButton;
import javax.swing.JTree;
import javax.swing.text.JTextComponent;

/**
 * A widget with rows. They are counted as they are shown, so the children of expanded ones count.
 */
abstract class Rows {
  static final int MOST_ROWS = 500;
  static final int MOST_COLUMNS = 30;
  static final int MOST_ROWS_OFFERED = 12;
  private static final int MOST_ROWS_WITH_FORMATS = 100;

  final Component view;

  Rows(Component view) {
    this.view = view;
  }

  /** Null if the widget has none. */
  static Rows of(Component widget) {
    return widget instanceof JList    ? new ListRows<>((JList<?>) widget)
        : widget instanceof JComboBox ? new ComboRows<>((JComboBox<?>) widget)
        : widget instanceof JTree     ? new TreeRows((JTree) widget)
        : widget instanceof JTable    ? new TableRows((JTable) widget)
        : widget instanceof Choice || widget instanceof java.awt.List ? new AwtRows(widget)
                                                                      : null;
  }

  abstract String role();

  abstract int count();

  int columns() {
    return 1;
  }

  int depthOf(int row) {
    return 0;
  }

  abstract boolean isSelected(int row);

  /** The component that paints a cell that is not selected. It serves until the next call. */
  abstract Component cell(int row, int column);

  /** In the view's coordinates. Null if there is no such cell. */
  abstract Rectangle boundsOf(int row, int column);

  /** Adds the kind and the text of each ability of a row. */
  void addAbilities(int row, List<String> abilities) {}

  String textOf(int row, int column) {
    return textIn(cell(row, column));
  }

  static String textIn(Component cell) {
    String text = cell instanceof JTextComponent ? ((JTextComponent) cell).getText()
        : cell instanceof JProgressBar           ? ((JProgressBar) cell).getString()
        : cell instanceof JLabel || cell instanceof AbstractButton ? Widgets.labelOf(cell)
                                                                   : "";
    if (cell instanceof JToggleButton) {
      text = (((JToggleButton) cell).isSelected() ? "[x] " : "[ ] ") + text;
    }
    for (Component part : Widgets.childrenOf(cell)) {
      text += (text.isEmpty() ? "" : " ") + textIn(part);
    }
    return text.replace('\n', ' ').replace('\t', ' ');
  }

  void read(Node node) {
    node.role = role();
    node.set("count", count());
    List<String> items = new ArrayList<>();
    List<String> selection = new ArrayList<>();
    FormatList formats = new FormatList();
    for (int row = 0; row < Math.min(count(), MOST_ROWS); ++row) {
      List<String> cells = new ArrayList<>();
      for (int column = 0; column < Math.min(columns(), MOST_COLUMNS); ++column) {
        cells.add(textOf(row, column));
        if (row < MOST_ROWS_WITH_FORMATS && !role().equals("combo box")) {
          formats.add("row " + (row + 1) + ", column " + (column + 1),
              Styles.ofCell(cell(row, column), view));
        }
      }
      String text = String.join("\t", cells);
      items.add(String.join("", Collections.nCopies(depthOf(row), "  ")) + text);
      if (isSelected(row)) {
        selection.add(text);
      }
    }
    node.set("items", String.join("\n", items));
    node.set("formats", formats);
    node.set(role().equals("combo box") ? "value" : "selection", String.join("\n", selection));
  }

  /** False if the action is not about a row. */
  boolean plan(Gesture gesture, String action, int row, int column, String text) {
    if (!action.equals("select") && !action.equals("check") && !action.endsWith("-click")) {
      return false;
    }
    if (row >= count() || column >= columns()) {
      gesture.refuse("it has no such row");
    } else {
      gesture.then(() -> scrollTo(row, column));
      Mouse.click(gesture, action, view, () -> boundsOf(row, column));
      gesture.then(Host::parkPointer);
    }
    return true;
  }

  void scrollTo(int row, int column) {
    Widgets.scrollIntoView(view);
    Rectangle cell = boundsOf(row, column);
    if (cell != null) {
      ((JComponent) view).scrollRectToVisible(cell);
    }
  }

  /** Once a cell is open for editing, its editor is the view's only text component. */
  void typeIntoEditor(Gesture gesture, String text) {
    gesture.attempt(() -> {
      JTextComponent editor = Widgets.find(view, JTextComponent.class, 3);
      if (editor == null || !editor.isShowing()) {
        return "the cell does not open for editing";
      }
      editor.requestFocusInWindow();
      return "";
    });
    gesture.then(() -> {
      Keyboard.replace(text);
      Keyboard.press("Enter");
    });
  }
}
