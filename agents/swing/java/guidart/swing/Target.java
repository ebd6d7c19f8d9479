package guidart.swing;

import java.awt.Component;
import java.awt.MenuItem;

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

  /** It has no standard events, only those of the mouse and the keys. */
  boolean isPainted() {
    return role.equals("canvas") || role.equals("custom");
  }
}
