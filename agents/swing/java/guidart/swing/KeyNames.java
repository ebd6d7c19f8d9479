package guidart.swing;

import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.swing.KeyStroke;

/** Keys as events name them: "Ctrl+S", "Enter". */
final class KeyNames {
  private static final String[] MODIFIERS = {"Meta+", "Ctrl+", "Alt+", "Shift+"};
  private static final int[] MASKS = {InputEvent.META_DOWN_MASK, InputEvent.CTRL_DOWN_MASK,
      InputEvent.ALT_DOWN_MASK, InputEvent.SHIFT_DOWN_MASK};
  private static final List<String> NAMES = Arrays.asList(
      "Backspace", "PgUp", "PgDown", "+", "-", "=", ",", ".", "/", "\\", ";", "[", "]");
  private static final List<String> JAVA_NAMES =
      Arrays.asList("BACK_SPACE", "PAGE_UP", "PAGE_DOWN", "PLUS", "MINUS", "EQUALS", "COMMA",
          "PERIOD", "SLASH", "BACK_SLASH", "SEMICOLON", "OPEN_BRACKET", "CLOSE_BRACKET");

  private KeyNames() {}

  /** Empty for null. */
  static String of(KeyStroke keys) {
    if (keys == null) {
      return "";
    }
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < MASKS.length; ++i) {
      name.append((keys.getModifiers() & MASKS[i]) != 0 ? MODIFIERS[i] : "");
    }
    if (keys.getKeyCode() == KeyEvent.VK_UNDEFINED) {
      char typed = keys.getKeyChar();
      return name + (Character.isUpperCase(typed) ? "Shift+" : "")
          + (typed == ' '         ? "Space"
                  : typed == '\n' ? "Enter"
                                  : "" + Character.toUpperCase(typed));
    }
    String key = keys.toString().substring(keys.toString().lastIndexOf(' ') + 1);
    return name
        + (JAVA_NAMES.contains(key) ? NAMES.get(JAVA_NAMES.indexOf(key))
                                    : key.charAt(0) + key.substring(1).toLowerCase(Locale.ROOT));
  }

  /** A character that has no key is a stroke with no code. Null if the name means nothing. */
  static KeyStroke parse(String keys) {
    String name = keys;
    int modifiers = 0;
    for (int i = 0; i < MASKS.length; ++i) {
      if (name.startsWith(MODIFIERS[i])) {
        name = name.substring(MODIFIERS[i].length());
        modifiers |= MASKS[i];
      }
    }
    KeyStroke key = KeyStroke.getKeyStroke(
        NAMES.contains(name) ? JAVA_NAMES.get(NAMES.indexOf(name)) : name.toUpperCase(Locale.ROOT));
    return key != null       ? KeyStroke.getKeyStroke(key.getKeyCode(), modifiers)
        : name.length() == 1 ? KeyStroke.getKeyStroke(Character.valueOf(name.charAt(0)), modifiers)
                             : null;
  }
}
