package guidart.swing;

import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Component;
import java.awt.Container;
import java.awt.Label;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.ScrollPane;
import java.awt.Window;
import java.util.regex.Pattern;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JInternalFrame;
import javax.swing.JLabel;
import javax.swing.JPopupMenu;
import javax.swing.JViewport;
import javax.swing.SwingUtilities;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.BadLocationException;
import javax.swing.text.Document;
import javax.swing.text.View;

/** Small questions about one component. */
final class Widgets {
  private static final Component[] NONE = {};
  // AWT numbers what has no name, and Swing names the parts of its own widgets.
  private static final Pattern GIVEN_NAME = Pattern.compile(
      "(frame|dialog|win|filedlg|panel|button|label|canvas|checkbox|choice|list|textfield|text"
      + "|scrollbar|scrollpane|menu|menuitem|chkmenuitem)\\d+|(null|OptionPane|InternalFrame\\w*)"
      + "\\..*");

  private Widgets() {}

  static Component[] childrenOf(Component widget) {
    return widget instanceof Container ? ((Container) widget).getComponents() : NONE;
  }

  /** The first of a class, at most so many levels down, and not in an internal frame there. */
  static <T> T find(Component widget, Class<T> type, int levels) {
    if (type.isInstance(widget)) {
      return type.cast(widget);
    }
    for (Component child : levels > 0 ? childrenOf(widget) : NONE) {
      T found = child instanceof JInternalFrame ? null : find(child, type, levels - 1);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  static String idOf(String name) {
    return name == null || GIVEN_NAME.matcher(name).matches() ? "" : name;
  }

  /** The document that Swing made of a label in HTML, or null. */
  static Document htmlOf(Component widget) {
    Object view = widget instanceof JComponent
        ? ((JComponent) widget).getClientProperty(BasicHTML.propertyKey)
        : null;
    return view instanceof View ? ((View) view).getDocument() : null;
  }

  static String textOf(Document document, int start, int end) {
    try {
      return document.getText(start, Math.min(end, document.getLength()) - start);
    } catch (BadLocationException outside) {
      return "";
    }
  }

  /** A label's or a button's text as a user reads it, or the first such text in a container. */
  static String labelOf(Component widget) {
    Document html = htmlOf(widget);
    String text = html != null             ? textOf(html, 0, html.getLength())
        : widget instanceof JLabel         ? ((JLabel) widget).getText()
        : widget instanceof AbstractButton ? ((AbstractButton) widget).getText()
        : widget instanceof Label          ? ((Label) widget).getText()
        : widget instanceof Button         ? ((Button) widget).getLabel()
        : widget instanceof Checkbox       ? ((Checkbox) widget).getLabel()
                                           : null;
    for (Component child : childrenOf(widget)) {
      text = text == null || text.isEmpty() ? labelOf(child) : text;
    }
    return text == null ? "" : text.trim();
  }

  static String captionOf(Component widget, Component before) {
    Object label =
        widget instanceof JComponent ? ((JComponent) widget).getClientProperty("labeledBy") : null;
    Component caption = label instanceof Component ? (Component) label : before;
    return caption instanceof JLabel || caption instanceof Label ? labelOf(caption) : "";
  }

  /** The part that its containers do not clip away, in its own coordinates. */
  static Rectangle shownArea(Component widget) {
    Rectangle area = widget.isShowing() ? new Rectangle(widget.getSize()) : new Rectangle();
    Point corner = new Point();
    for (Component inner = widget; inner.isShowing() && !(inner instanceof Window);
        inner = inner.getParent()) {
      corner.translate(-inner.getX(), -inner.getY());
      area = area.intersection(new Rectangle(corner, inner.getParent().getSize()));
    }
    return area;
  }

  /** A point of `part` where a click reaches the widget once its window is in front, or null. */
  static Point exposedPoint(Component widget, Rectangle part) {
    Rectangle area = shownArea(widget).intersection(part);
    int right = area.x + area.width - 3;
    int bottom = area.y + area.height - 3;
    Point[] points = {new Point(area.x + area.width / 2, area.y + area.height / 2),
        new Point(area.x + 2, area.y + 2), new Point(right, area.y + 2),
        new Point(area.x + 2, bottom), new Point(right, bottom)};
    for (Point point : points) {
      if (area.contains(point) && widget.contains(point) && !isCovered(widget, new Point(point))) {
        return point;
      }
    }
    return null;
  }

  static Point exposedPoint(Component widget) {
    return exposedPoint(widget, new Rectangle(widget.getSize()));
  }

  /** Earlier children lie on top. */
  private static boolean isCovered(Component widget, Point point) {
    if (Windows.isWindow(widget) || widget instanceof JPopupMenu) {
      return false;
    }
    point.translate(widget.getX(), widget.getY());
    for (Component sibling : childrenOf(widget.getParent())) {
      if (sibling == widget) {
        break;
      }
      if (covers(sibling, point.x, point.y) && find(sibling, JPopupMenu.class, 5) == null) {
        return true;
      }
    }
    return isCovered(widget.getParent(), point);
  }

  private static boolean covers(Component widget, int outerX, int outerY) {
    int x = outerX - widget.getX();
    int y = outerY - widget.getY();
    if (!widget.isVisible() || !widget.contains(x, y)) {
      return false;
    }
    boolean covers = widget.isOpaque() || widget.getMouseListeners().length > 0;
    for (Component child : childrenOf(widget)) {
      covers = covers || covers(child, x, y);
    }
    return covers;
  }

  static void scrollIntoView(Component widget) {
    Rectangle whole = new Rectangle(widget.getSize());
    if (shownArea(widget).equals(whole)) {
      return;
    }
    // Not the widget's own method: a text field would scroll its text.
    Container outer = widget.getParent();
    if (outer instanceof JViewport) {
      scrollIntoView(outer);
    } else if (outer instanceof JComponent) {
      ((JComponent) outer).scrollRectToVisible(widget.getBounds());
    }
    Container pane = SwingUtilities.getAncestorOfClass(ScrollPane.class, widget);
    if (pane != null) {
      ((ScrollPane) pane)
          .setScrollPosition(SwingUtilities.convertPoint(widget, 0, 0, pane.getComponent(0)));
    }
  }
}
