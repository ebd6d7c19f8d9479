package guidart.swing;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.KeyboardFocusManager;
import java.awt.Rectangle;
import java.awt.Scrollbar;
import javax.swing.InputVerifier;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JSlider;
import javax.swing.JSpinner;
import javax.swing.JTabbedPane;
import javax.swing.MenuSelectionManager;
import javax.swing.text.JTextComponent;

/** Turns an action into the stages that give it. docs/agents.md lists the actions. */
final class Inputs {
  private final Gesture gesture = new Gesture();
  private final Target target;
  private final Component widget;

  private Inputs(Target target) {
    this.target = target;
    widget = target.widget;
  }

  static Gesture plan(Target target, String action, String text) {
    if (target == null) {
      return new Gesture().refuse("it no longer exists");
    }
    Inputs inputs = new Inputs(target);
    if (action.equals("dismiss")) {
      return inputs.gesture.then(Inputs::closeMenus);
    }
    inputs.gesture.then(() -> Windows.bringForward(target.widget));
    inputs.add(action, text);
    return inputs.gesture;
  }

  private static void closeMenus() {
    Host.parkPointer();
    AwtMenus.close();
    MenuSelectionManager.defaultManager().clearSelectedPath();
  }

  /** The numbers that a text starts with, such as a row and a column. Missing ones are 0. */
  private static int[] numbersIn(String text) {
    int[] numbers = new int[4];
    String[] parts = text.split(" ", 2)[0].split(",");
    for (int i = 0; i < Math.min(parts.length, numbers.length) && parts[i].matches("\\d{1,9}");
        ++i) {
      numbers[i] = Integer.parseInt(parts[i]);
    }
    return numbers;
  }

  private void add(String action, String text) {
    int[] numbers = numbersIn(text);
    switch (action) {
      case "point":
      case "drag":
        Mouse.stroke(gesture, widget, numbers, action.equals("drag"));
        break;
      case "type":
        boolean adds = target.role.equals("text area");
        addKeys(adds ? () -> Keyboard.type(text) : () -> Keyboard.replace(text));
        break;
      case "fill":
        addKeys(() -> Keyboard.replace(text)).then(this::leave);
        break;
      case "press":
        addKeys(() -> Keyboard.press(text));
        break;
      case "select-all":
        addKeys(Keyboard::selectAll);
        break;
      case "increase":
      case "decrease":
        addStep(action.equals("increase"));
        break;
      case "open":
      case "save":
        Choosers.choose(gesture, widget, action, text);
        break;
      case "close":
        gesture.then(() -> Windows.close(widget));
        break;
      default:
        Rows rows = text.isEmpty() ? null : Rows.of(widget);
        String rest = text.substring(text.indexOf(' ') + 1);
        if (rows == null || !rows.plan(gesture, action, numbers[0], numbers[1], rest)) {
          addClick(action);
        }
    }
  }

  private void addClick(String action) {
    if (!action.endsWith("click")) {
      gesture.refuse("Swing's agent has no action \"" + action + "\" for this widget");
    } else if (target.item != null) {
      gesture.then(() -> AwtMenus.click(target.item));
    } else if (widget instanceof JMenuItem) {
      gesture.attempt(() -> chooseItem((JMenuItem) widget));
    } else {
      gesture.then(() -> Widgets.scrollIntoView(widget));
      if (target.tab >= 0) {
        gesture.attempt(() -> clickTab(action, (JTabbedPane) widget));
      } else {
        Mouse.click(gesture, action, widget, null);
      }
    }
    if (!(widget instanceof JMenu) && target.item == null) {
      gesture.then(Host::parkPointer);
    }
  }

  /** The items of a menu that is taller than the screen are reached only by the keyboard. */
  private static String chooseItem(JMenuItem item) {
    if (!item.isShowing()) {
      return Gesture.OUT_OF_REACH;
    }
    if (!Mouse.clickNow("click", item, null)) {
      EventQueue.invokeLater(() -> {
        if (!(item instanceof JMenu)) {
          MenuSelectionManager.defaultManager().clearSelectedPath();
        }
        item.doClick(0);
      });
    }
    return "";
  }

  /** A tab that is scrolled out of its row is reached only by the row's arrows. */
  private String clickTab(String action, JTabbedPane pane) {
    if (Widgets.shownArea(pane).isEmpty()) {
      return Gesture.OUT_OF_REACH;
    }
    Rectangle tab = pane.getBoundsAt(target.tab);
    // Its end may hold a button that closes it.
    Rectangle start = tab == null ? null : new Rectangle(tab.x, tab.y, tab.width / 2, tab.height);
    boolean isInRow = start != null
        && pane.indexAtLocation((int) start.getCenterX(), (int) start.getCenterY()) == target.tab;
    if (!isInRow || !Mouse.clickNow(action, pane, start)) {
      EventQueue.invokeLater(() -> pane.setSelectedIndex(target.tab));
    }
    return "";
  }

  private Component keyTaker() {
    boolean hasField = widget instanceof JSpinner
        || (widget instanceof JComboBox && ((JComboBox<?>) widget).isEditable());
    Component field = hasField ? Widgets.find(widget, JTextComponent.class, 2) : null;
    return field != null ? field : widget;
  }

  /** Focus comes as it does by the Tab key: a click would move the caret or a slider's handle. */
  private Gesture addKeys(Runnable keys) {
    if (!target.isWindow()) {
      Component taker = keyTaker();
      gesture.then(() -> {
        Widgets.scrollIntoView(widget);
        taker.requestFocusInWindow();
      });
      gesture.attempt(()
                          -> Widgets.exposedPoint(widget) == null ? Gesture.OUT_OF_REACH
              : taker.isFocusOwner()                              ? ""
                                     : "it does not take the keyboard");
    }
    return gesture.then(keys);
  }

  private void addStep(boolean up) {
    boolean isReversed =
        widget instanceof JSlider ? ((JSlider) widget).getInverted() : widget instanceof Scrollbar;
    addKeys(() -> Keyboard.press(up != isReversed ? "Up" : "Down"));
  }

  /** Leaving a field is what has it checked. */
  private void leave() {
    Component field = keyTaker();
    InputVerifier check =
        field instanceof JComponent ? ((JComponent) field).getInputVerifier() : null;
    if (field.isFocusOwner() && (check == null || check.shouldYieldFocus((JComponent) field))) {
      KeyboardFocusManager.getCurrentKeyboardFocusManager().clearGlobalFocusOwner();
    }
  }
}
