package guidart.swing;

import java.awt.Component;
import java.awt.Frame;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.MenuItem;
import java.awt.ScrollPane;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.swing.CellRendererPane;
import javax.swing.JButton;
import javax.swing.JInternalFrame;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.JScrollBar;
import javax.swing.JScrollPane;
import javax.swing.JSeparator;
import javax.swing.JTabbedPane;
import javax.swing.JToolTip;
import javax.swing.JViewport;
import javax.swing.MenuElement;
import javax.swing.plaf.basic.BasicSplitPaneDivider;
import javax.swing.plaf.basic.ComboPopup;
import javax.swing.table.JTableHeader;

/**
 * Every widget of every window, as a user would describe them: a menu's items lie under the entry
 * that opens it, and a tab's page under the tab.
 */
final class WidgetTree {
  private static final int PARTS = 1 << 24;

  private Map<Object, Long> serials = new IdentityHashMap<>();
  private Map<Object, Long> earlierSerials;
  private long lastSerial;
  private final Map<Long, Target> targets = new LinkedHashMap<>();
  private List<Node> nodes;
  private List<Component> windows;

  /** What a widget inherits from the containers around it. */
  private static final class Place {
    final long parent;
    final boolean visible;
    final boolean scrolls;
    Component before;

    Place(long parent, boolean visible, boolean scrolls) {
      this.parent = parent;
      this.visible = visible;
      this.scrolls = scrolls;
    }
  }

  /** Of the latest list. */
  Map<Long, Target> targets() {
    return targets;
  }

  List<Node> list() {
    earlierSerials = serials;
    serials = new IdentityHashMap<>();
    targets.clear();
    nodes = new ArrayList<>();
    windows = new ArrayList<>(Windows.all());
    // A menu that no entry leads to, such as a context menu, counts as a window while it is open.
    MenuElement[] open = Windows.openMenus();
    if (open.length > 0 && open[0] instanceof JPopupMenu && !(open[0] instanceof ComboPopup)) {
      windows.add((JPopupMenu) open[0]);
    }
    // Listing a window finds its internal frames.
    for (int i = 0; i < windows.size(); ++i) {
      addWindow(windows.get(i));
    }
    return nodes;
  }

  private Node nodeFor(Object object, String name, int part, long parent) {
    if (!serials.containsKey(object)) {
      Long earlier = earlierSerials.get(object);
      serials.put(object, earlier != null ? earlier : ++lastSerial);
    }
    Node node = new Node();
    node.handle = serials.get(object) * PARTS + part;
    node.parent = parent;
    node.type = Classes.nameOf(object);
    node.id = Widgets.idOf(name);
    return node;
  }

  private Target add(Node node, Component widget) {
    Target target = new Target(widget, node.role);
    targets.put(node.handle, target);
    nodes.add(node);
    return target;
  }

  private void addWindow(Component window) {
    Node node = nodeFor(window, window.getName(), 0, 0);
    Windows.read(window, node);
    node.set("chooser", Choosers.requestOf(window));
    add(node, window);
    Place inside = new Place(node.handle, true, false);
    if (Choosers.isStock(window)) {
      for (Component part :
          new Component[] {Choosers.cancelButtonIn(window), Choosers.additionTo(window)}) {
        if (part != null) {
          addWidget(part, inside);
        }
      }
      return;
    }
    if (window instanceof Frame && ((Frame) window).getMenuBar() != null) {
      MenuBar bar = ((Frame) window).getMenuBar();
      Node barNode = nodeFor(bar, "", 0, node.handle);
      barNode.role = "menu bar";
      nodes.add(barNode);
      for (int i = 0; i < bar.getMenuCount(); ++i) {
        addAwtItem(bar.getMenu(i), window, barNode.handle);
      }
    }
    addCanvas(window, inside);
    addChildren(Widgets.childrenOf(window), inside);
  }

  private void addAwtItem(MenuItem item, Component frame, long parent) {
    Node node = nodeFor(item, item.getName(), 0, parent);
    if (AwtMenus.read(item, node)) {
      add(node, frame).item = item;
      for (int i = 0; item instanceof Menu && i < ((Menu) item).getItemCount(); ++i) {
        addAwtItem(((Menu) item).getItem(i), frame, node.handle);
      }
    }
  }

  private void addChildren(Component[] children, Place place) {
    Component before = children.length == 1 ? place.before : null;
    for (Component child : children) {
      Place own = new Place(place.parent, place.visible && child.isVisible(), place.scrolls);
      own.before = before;
      if (child instanceof JInternalFrame) {
        windows.add(child);
      } else if (!isMachinery(child)) {
        addWidget(child, own);
      }
      before = child;
    }
  }

  private static boolean isMachinery(Component widget) {
    return widget instanceof JPopupMenu || widget instanceof JToolTip
        || widget instanceof JSeparator || widget instanceof CellRendererPane
        || widget instanceof JTableHeader || widget instanceof JScrollBar
        || widget instanceof BasicSplitPaneDivider;
  }

  private void addWidget(Component widget, Place place) {
    if (widget instanceof JTabbedPane) {
      addTabs((JTabbedPane) widget, place);
      return;
    }
    Node node = nodeFor(widget, widget.getName(), 0, place.parent);
    boolean isControl = Controls.read(widget, node);
    boolean scrolls = place.scrolls || widget instanceof JViewport || widget instanceof ScrollPane;
    Place inside =
        new Place(node.role.isEmpty() ? place.parent : node.handle, place.visible, scrolls);
    if (node.role.isEmpty()) {
      addCanvas(widget, place);
    } else {
      node.set("visible", place.visible);
      node.set("enabled", widget.isEnabled());
      if (isControl && !node.role.equals("label") && !(widget instanceof JMenuItem)) {
        String caption = Widgets.captionOf(widget, place.before);
        node.caption = caption.isEmpty() ? node.caption : caption;
        if (widget.isShowing() && !place.scrolls && Widgets.exposedPoint(widget) == null) {
          node.set("reachable", false);
        }
      }
      add(node, widget);
    }
    if (widget instanceof JMenu) {
      addChildren(((JMenu) widget).getMenuComponents(), new Place(node.handle, true, true));
    } else if (widget instanceof JScrollPane) {
      addScrolled((JScrollPane) widget, inside, place.before);
    } else if (!isControl) {
      addChildren(Widgets.childrenOf(widget), inside);
    }
  }

  /** The label before a scroll pane is the caption of what it scrolls. */
  private void addScrolled(JScrollPane pane, Place place, Component before) {
    for (Component part : pane.getComponents()) {
      Place own = new Place(place.parent, place.visible, true);
      own.before = part == pane.getViewport() ? before : null;
      addChildren(
          part instanceof JViewport ? Widgets.childrenOf(part) : new Component[] {part}, own);
    }
  }

  /** What a widget with no role paints. Its children do not lie under it. */
  private void addCanvas(Component widget, Place place) {
    boolean paints = Classes.paintsItself(widget.getClass());
    if (paints
        || (!Windows.isWindow(widget) && Classes.hasOwnListener(widget.getMouseListeners()))) {
      Node node = nodeFor(widget, widget.getName(), 2, place.parent);
      node.role = "canvas";
      node.caption = Widgets.captionOf(widget, place.before);
      node.set("visible", place.visible);
      node.set("enabled", widget.isEnabled());
      node.set("pixels", paints ? Pixels.of(widget) : "");
      add(node, widget);
    }
  }

  private void addTabs(JTabbedPane pane, Place place) {
    for (int index = 0; index < Math.min(pane.getTabCount(), Rows.MOST_ROWS); ++index) {
      Component page = pane.getComponentAt(index);
      Component title = pane.getTabComponentAt(index);
      Node node = page != null ? nodeFor(page, page.getName(), 1, place.parent)
                               : nodeFor(pane, "", index + 3, place.parent);
      node.role = "tab";
      node.set("label", title != null ? Widgets.labelOf(title) : pane.getTitleAt(index));
      node.set("selected", index == pane.getSelectedIndex());
      node.set("image", Pixels.ofIcon(pane.getIconAt(index), pane));
      node.set("visible", place.visible);
      node.set("enabled", pane.isEnabled() && pane.isEnabledAt(index));
      add(node, pane).tab = index;
      Place inside = new Place(node.handle, place.visible, place.scrolls);
      Component button = title != null ? Widgets.find(title, JButton.class, 2) : null;
      for (Component part : new Component[] {button, page}) {
        if (part != null) {
          addWidget(part, inside);
        }
      }
    }
  }
}
