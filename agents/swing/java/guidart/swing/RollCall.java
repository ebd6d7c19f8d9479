package guidart.swing;

import java.awt.EventQueue;
import java.awt.KeyboardFocusManager;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;

/** Tells when the event thread has worked off its queue, and does a window manager's job there. */
final class RollCall implements Runnable {
  private final List<Window> focusOrder = new ArrayList<>();
  private boolean called;
  private volatile boolean answered;

  /** Returns "asked" first, then "unanswered", and at last "answered". */
  String call() {
    if (!called) {
      answered = false;
      called = true;
      EventQueue.invokeLater(this);
      return "asked";
    }
    called = !answered;
    return called ? "unanswered" : "answered";
  }

  @Override
  public void run() {
    Host.rest();
    ExceptionPrinter.watchThisThread();
    focusNewestWindow();
    answered = true;
  }

  /** A new window gets the focus, and when it closes the focus goes back. */
  private void focusNewestWindow() {
    List<Window> shown = Windows.shown();
    Window focused = KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusedWindow();
    if (focusOrder.remove(focused)) {
      focusOrder.add(focused);
    }
    focusOrder.retainAll(shown);
    for (Window window : shown) {
      if (!focusOrder.contains(window) && window.isFocusableWindow()) {
        focusOrder.add(window);
      }
    }
    Window front = focusOrder.isEmpty() ? null : focusOrder.get(focusOrder.size() - 1);
    if (front != null && front != focused) {
      Windows.activate(front);
    }
  }
}
