package guidart.swing;

import java.awt.Component;
import java.awt.MenuItem;
import java.awt.Point;
import java.awt.Rectangle;
import javax.swing.JTabbedPane;

/** What a handle stands for. */
final class Target {
  /** For an item of an AWT menu, its frame. For a tab, its pane. */
  final Component widget;
  final String role;
  MenuItem item;
  int tab = -1;

  Target(Component widget, String role) {
    this.widget = widget;
    this.role = role;
  }

  boolean isWindow() {
    return role.equals("window") || role.equals("dialog") || role.equals("popup");
  }

  void writeArea(long handle, Fields fields) {
    Rectangle area = tab >= 0 ? ((JTabbedPane) widget).getBoundsAt(tab) : Widgets.shownArea(widget);
    if (item == null && widget.isShowing() && area != null) {
      Point corner = widget.getLocationOnScreen();
      fields.add(handle)
          .add(corner.x + area.x)
          .add(corner.y + area.y)
          .add(area.width)
          .add(area.height);
    }
  }

  /** It has no standard events, only those of the mouse and the keys. */
  boolean isPainted() {
    return role.equals("canvas") || role.equals("custom");
  }
}
