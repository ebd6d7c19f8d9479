package guidart.swing;

import java.awt.Button;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.ItemSelectable;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.WindowEvent;
import java.beans.PropertyVetoException;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JInternalFrame;
import javax.swing.JLayeredPane;
import javax.swing.JList;
import javax.swing.JOptionPane;
import javax.swing.JPopupMenu;
import javax.swing.MenuElement;
import javax.swing.MenuSelectionManager;
import javax.swing.text.JTextComponent;

/** The application's windows, internal frames among them. */
final class Windows {
  private static final int FRAME_HEIGHT = 30;

  private Windows() {}

  /**
   * Oldest first, shown or not. One that is disposed of, or was never laid out, is left out: only
   * the garbage collector decides whether AWT still knows it.
   */
  static List<Window> all() {
    List<Window> windows = new ArrayList<>();
    for (Window window : Window.getWindows()) {
      if (window.isDisplayable() && !isMachinery(window) && !isSplash(window)) {
        windows.add(window);
      }
    }
    return windows;
  }

  static List<Window> shown() {
    List<Window> windows = new ArrayList<>();
    for (Window window : all()) {
      if (window.isShowing()) {
        windows.add(window);
      }
    }
    return windows;
  }

  private static boolean isMachinery(Window window) {
    return window.getClass().getName().equals("javax.swing.Popup$HeavyWeightWindow")
        || (!window.isShowing() && window.getComponentCount() == 0);
  }

  private static boolean hasFrame(Window window) {
    return (window instanceof Frame && !((Frame) window).isUndecorated())
        || (window instanceof Dialog && !((Dialog) window).isUndecorated());
  }

  private static boolean isSplash(Window window) {
    return !hasFrame(window) && !takesInput(window);
  }

  /** As in loop/screen_edge.h. Windows without a frame may be parked out of sight on purpose. */
  private static boolean topIsOffScreen(Window window) {
    Rectangle top =
        new Rectangle(window.getX(), window.getY(), window.getWidth(), FRAME_HEIGHT + 1);
    return window.isShowing() && hasFrame(window)
        && !top.intersects(window.getGraphicsConfiguration().getBounds());
  }

  private static boolean takesInput(Component widget) {
    if (widget instanceof ItemSelectable || widget instanceof Button
        || widget instanceof JTextComponent || widget instanceof JList
        || Classes.hasOwnListener(widget.getMouseListeners())
        || Classes.hasOwnListener(widget.getKeyListeners())) {
      return true;
    }
    for (Component child : Widgets.childrenOf(widget)) {
      if (takesInput(child)) {
        return true;
      }
    }
    return false;
  }

  static boolean isWindow(Component widget) {
    return widget instanceof Window || widget instanceof JInternalFrame;
  }

  /** The window or internal frame that a widget lies in, or is. A menu's is its entry's. */
  static Component around(Component widget) {
    Component outer = widget;
    while (outer != null && !isWindow(outer)) {
      outer = outer instanceof JPopupMenu ? ((JPopupMenu) outer).getInvoker() : outer.getParent();
    }
    return outer;
  }

  /** Null if it is in none. */
  static Window topOf(Component widget) {
    Component outer = around(widget);
    return outer == null || outer instanceof Window ? (Window) outer : topOf(outer.getParent());
  }

  static void activate(Window window) {
    window.toFront();
    Component owner = window.getMostRecentFocusOwner();
    (owner != null ? owner : window).requestFocus();
    Toolkit.getDefaultToolkit().sync();
  }

  /**
   * As a click on its title would. Nothing is done while a menu is open, which that would close.
   */
  static void bringForward(Component widget) {
    Window top = topOf(widget);
    if (top == null || !top.isShowing() || openMenus().length > 0) {
      return;
    }
    if (!top.isFocused() || shown().size() > 1) {
      activate(top);
    }
    if (around(widget) instanceof JInternalFrame) {
      JInternalFrame frame = (JInternalFrame) around(widget);
      frame.moveToFront();
      try {
        frame.setSelected(true);
      } catch (PropertyVetoException refused) {
        // It is in front all the same.
      }
    }
  }

  static void close(Component window) {
    if (window instanceof JInternalFrame) {
      ((JInternalFrame) window).doDefaultCloseAction();
    } else if (window instanceof Window) {
      window.dispatchEvent(new WindowEvent((Window) window, WindowEvent.WINDOW_CLOSING));
    } else {
      MenuSelectionManager.defaultManager().clearSelectedPath();
    }
  }

  static MenuElement[] openMenus() {
    return MenuSelectionManager.defaultManager().getSelectedPath();
  }

  static void read(Component window, Node node) {
    node.set("visible", window.isShowing());
    boolean isMessage = Widgets.find(window, JOptionPane.class, 4) != null;
    // Message boxes are told apart by their message.
    node.type = isMessage ? "Message" : node.type;
    node.role = window instanceof Dialog || isMessage ? "dialog" : "window";
    if (window instanceof JInternalFrame) {
      JInternalFrame frame = (JInternalFrame) window;
      node.active = frame.isSelected() && topOf(frame) != null && topOf(frame).isActive();
      node.set("title", frame.getTitle());
      node.set("modal", isMessage && frame.getLayer() == JLayeredPane.MODAL_LAYER);
    } else if (window instanceof Window) {
      node.active = ((Window) window).isFocused();
      node.set("title",
          window instanceof Frame        ? ((Frame) window).getTitle()
              : window instanceof Dialog ? ((Dialog) window).getTitle()
                                         : "");
      node.set("modal", window instanceof Dialog && ((Dialog) window).isModal());
      node.set("offscreen", topIsOffScreen((Window) window) ? true : null);
      node.set("style", Styles.ofWindow((Window) window));
    } else {
      node.role = "popup";
      node.active = true;
      node.set("modal", true);
    }
  }
}
