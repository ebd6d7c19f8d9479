package guidart.swing;

import java.awt.CheckboxMenuItem;
import java.awt.Menu;
import java.awt.MenuItem;
import java.awt.MenuShortcut;
import java.awt.event.ActionEvent;
import java.awt.event.InputEvent;
import java.awt.event.ItemEvent;
import javax.swing.KeyStroke;

/**
 * AWT does not say where its menus lie. They are never shown, and an item gets its peer's event.
 */
final class AwtMenus {
  private static Menu open;

  private AwtMenus() {}

  /** False for a separator. */
  static boolean read(MenuItem item, Node node) {
    node.role = item instanceof Menu       ? "menu"
        : item instanceof CheckboxMenuItem ? "check menu item"
                                           : "menu item";
    node.set("label", item.getLabel());
    node.set("visible", true);
    node.set("enabled", item.isEnabled());
    node.set("shortcut", shortcutOf(item));
    if (item instanceof CheckboxMenuItem) {
      node.set("checked", ((CheckboxMenuItem) item).getState());
    }
    for (Object outer = open; outer instanceof Menu; outer = ((Menu) outer).getParent()) {
      node.active |= outer == item;
    }
    return !"-".equals(item.getLabel());
  }

  static String shortcutOf(MenuItem item) {
    MenuShortcut keys = item.getShortcut();
    int shift = keys != null && keys.usesShiftModifier() ? InputEvent.SHIFT_DOWN_MASK : 0;
    return KeyNames.of(keys == null
            ? null
            : KeyStroke.getKeyStroke(keys.getKey(), InputEvent.CTRL_DOWN_MASK | shift));
  }

  static void click(MenuItem item) {
    open = item instanceof Menu ? (Menu) item : null;
    if (item instanceof CheckboxMenuItem) {
      CheckboxMenuItem box = (CheckboxMenuItem) item;
      box.setState(!box.getState());
      int change = box.getState() ? ItemEvent.SELECTED : ItemEvent.DESELECTED;
      box.dispatchEvent(new ItemEvent(box, ItemEvent.ITEM_STATE_CHANGED, box.getLabel(), change));
    } else if (open == null) {
      item.dispatchEvent(
          new ActionEvent(item, ActionEvent.ACTION_PERFORMED, item.getActionCommand()));
    }
  }

  static void close() {
    open = null;
  }
}
