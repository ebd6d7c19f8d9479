package guidart.swing;

import java.awt.Component;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.swing.AbstractButton;
import javax.swing.Action;
import javax.swing.InputMap;
import javax.swing.JColorChooser;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JMenuItem;
import javax.swing.JSpinner;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;

/** What widgets take besides what their roles say. docs/agents.md lists the kinds. */
final class Abilities {
  private final Map<Long, Target> targets;
  private final Fields fields;
  private long handle;

  Abilities(Map<Long, Target> targets, Fields fields) {
    this.targets = targets;
    this.fields = fields;
  }

  void write() {
    for (Map.Entry<Long, Target> entry : targets.entrySet()) {
      handle = entry.getKey();
      Target target = entry.getValue();
      Component window = Windows.around(target.widget);
      if (target.item != null || target.widget instanceof JMenuItem || target.role.equals("popup")
          || window == null || !window.isShowing()
          || SwingUtilities.getAncestorOfClass(JColorChooser.class, target.widget) != null) {
        continue;
      }
      if (Choosers.isStock(window)) {
        if (target.isWindow() && Choosers.abilityOf(window) != null) {
          add(Choosers.abilityOf(window), Choosers.patternsOf(window));
        }
      } else if (target.isWindow()) {
        add("keys", "");
        addShortcuts(window);
      } else if (target.tab <= 0) {
        addMouse(target);
        addKeys(target);
      }
    }
  }

  private void add(String kind, String text) {
    fields.add(handle).add(kind).add(text);
  }

  private void addMouse(Target target) {
    Component widget = target.widget;
    boolean listens = Classes.hasOwnListener(widget.getMouseListeners());
    if (listens
        || (widget instanceof JComponent
            && ((JComponent) widget).getComponentPopupMenu() != null)) {
      add("right-click", "");
    }
    if (widget instanceof java.awt.List || (listens && !(widget instanceof AbstractButton))) {
      add("double-click", "");
    }
    if (listens && target.role.equals("label")) {
      add("click", "likely");
    }
    Rectangle area = Widgets.shownArea(widget);
    if (target.isPainted() && !area.isEmpty()
        && (listens || Classes.hasOwnListener(widget.getMouseMotionListeners()))) {
      add("point", area.width + "," + area.height);
    }
    Rows rows = Rows.of(widget);
    List<String> abilities = new ArrayList<>();
    for (int row = 0; rows != null && row < Math.min(rows.count(), Rows.MOST_ROWS_OFFERED); ++row) {
      rows.addAbilities(row, abilities);
    }
    for (int i = 0; i < abilities.size(); i += 2) {
      add(abilities.get(i), abilities.get(i + 1));
    }
  }

  private void addKeys(Target target) {
    Component widget = target.widget;
    boolean isText = target.role.startsWith("text ");
    if (isText || widget instanceof JSpinner
        || (widget instanceof JComboBox && ((JComboBox<?>) widget).isEditable())) {
      add("fill", "");
    }
    if (isText) {
      add("select-all", "");
    }
    if (target.tab >= 0 || !widget.isFocusable()) {
      return;
    }
    if (!target.isPainted() || Classes.hasOwnListener(widget.getKeyListeners())) {
      add("keys", "");
    }
    for (String keys : bindingsOf(widget, JComponent.WHEN_FOCUSED)) {
      add("own-shortcut", keys);
    }
  }

  /** The application's own. Those of the look and feel lie in the map's parent. */
  private static List<String> bindingsOf(Component widget, int condition) {
    List<String> names = new ArrayList<>();
    if (widget instanceof JComponent && widget.isEnabled()) {
      InputMap bindings = ((JComponent) widget).getInputMap(condition);
      for (KeyStroke keys : bindings.keys() != null ? bindings.keys() : new KeyStroke[0]) {
        Action action = ((JComponent) widget).getActionMap().get(bindings.get(keys));
        if (action != null && action.isEnabled()) {
          names.add(KeyNames.of(keys));
        }
      }
    }
    Collections.sort(names);
    return names;
  }

  private void addShortcuts(Component window) {
    Map<String, String> kinds = new TreeMap<>();
    addBindings(window, kinds);
    for (Target target : targets.values()) {
      if (target.item != null && target.widget == window && target.item.isEnabled()) {
        kinds.put(AwtMenus.shortcutOf(target.item), "shortcut");
      } else if (target.widget instanceof JMenuItem && target.widget.isEnabled()
          && Windows.around(target.widget) == window) {
        kinds.put(KeyNames.of(((JMenuItem) target.widget).getAccelerator()), "shortcut");
      }
    }
    kinds.remove("");
    for (Map.Entry<String, String> shortcut : kinds.entrySet()) {
      add(shortcut.getValue(), shortcut.getKey());
    }
  }

  private static void addBindings(Component widget, Map<String, String> kinds) {
    for (int condition : new int[] {
             JComponent.WHEN_IN_FOCUSED_WINDOW, JComponent.WHEN_ANCESTOR_OF_FOCUSED_COMPONENT}) {
      for (String keys : bindingsOf(widget, condition)) {
        kinds.put(keys, "own-shortcut");
      }
    }
    for (Component child : Widgets.childrenOf(widget)) {
      if (child.isVisible() && !Windows.isWindow(child)) {
        addBindings(child, kinds);
      }
    }
  }
}
