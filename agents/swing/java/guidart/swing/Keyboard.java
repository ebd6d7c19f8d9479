package guidart.swing;

import java.awt.Component;
import java.awt.EventQueue;
import java.awt.KeyboardFocusManager;
import java.awt.TextComponent;
import java.awt.Toolkit;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import javax.swing.KeyStroke;
import javax.swing.text.JTextComponent;

/** Keys enter the event queue where the display's do, and go to whatever has the focus. */
final class Keyboard {
  private Keyboard() {}

  private static void post(int code, char character, int modifiers) {
    KeyboardFocusManager focus = KeyboardFocusManager.getCurrentKeyboardFocusManager();
    Component owner =
        focus.getFocusOwner() != null ? focus.getFocusOwner() : focus.getFocusedWindow();
    if (owner == null) {
      return;
    }
    EventQueue queue = Toolkit.getDefaultToolkit().getSystemEventQueue();
    long now = System.currentTimeMillis();
    queue.postEvent(new KeyEvent(owner, KeyEvent.KEY_PRESSED, now, modifiers, code, character));
    if (character != KeyEvent.CHAR_UNDEFINED) {
      queue.postEvent(new KeyEvent(
          owner, KeyEvent.KEY_TYPED, now, modifiers, KeyEvent.VK_UNDEFINED, character));
    }
    queue.postEvent(new KeyEvent(owner, KeyEvent.KEY_RELEASED, now, modifiers, code, character));
  }

  static void press(String keys) {
    KeyStroke stroke = KeyNames.parse(keys);
    if (stroke != null) {
      post(stroke.getKeyCode(), characterOf(stroke), stroke.getModifiers());
    }
  }

  /** The codes of the keys that type something are their characters. */
  private static char characterOf(KeyStroke keys) {
    int code = keys.getKeyCode();
    if (code >= 'A' && code <= 'Z') {
      return (keys.getModifiers() & InputEvent.CTRL_DOWN_MASK) != 0 ? (char) (code - 'A' + 1)
          : (keys.getModifiers() & InputEvent.SHIFT_DOWN_MASK) != 0
          ? (char) code
          : Character.toLowerCase((char) code);
    }
    return code == KeyEvent.VK_PLUS                                      ? '+'
        : "\b\t\n\u001b\u007f ,-./0123456789;=[\\]".indexOf(code) >= 0 ? (char) code
                                                                         : keys.getKeyChar();
  }

  static void type(String text) {
    for (char character : text.toCharArray()) {
      post(character < 128 ? KeyEvent.getExtendedKeyCodeForChar(character) : KeyEvent.VK_UNDEFINED,
          character, character >= 'A' && character <= 'Z' ? InputEvent.SHIFT_DOWN_MASK : 0);
    }
  }

  /** The keys for it differ between the looks and feels. */
  static void selectAll() {
    Component owner = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner();
    if (owner instanceof JTextComponent) {
      ((JTextComponent) owner).selectAll();
    } else if (owner instanceof TextComponent) {
      ((TextComponent) owner).selectAll();
    } else {
      press("Ctrl+A");
    }
  }

  /** Selects all that the focused widget holds, and types over it. */
  static void replace(String text) {
    selectAll();
    if (text.isEmpty()) {
      press("Backspace");
    }
    type(text);
  }
}
