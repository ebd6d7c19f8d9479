package guidart.swing;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.util.function.Supplier;

/** The display's own mouse. */
final class Mouse {
  private static final int MOVES_IN_A_DRAG = 4;

  private Mouse() {}

  private static boolean moveTo(Component widget, Point point) {
    if (point == null || !widget.isShowing()) {
      return false;
    }
    Point corner = widget.getLocationOnScreen();
    point.translate(corner.x, corner.y);
    // The pointer is on another connection, and must not overtake what AWT has asked for.
    Toolkit.getDefaultToolkit().sync();
    Host.movePointer(point.x, point.y);
    return widget.getGraphicsConfiguration().getBounds().contains(point);
  }

  /** False if no part of `part` is exposed. Null stands for the whole widget. */
  static boolean clickNow(String action, Component widget, Rectangle part) {
    boolean arrived = widget != null
        && moveTo(widget,
            part != null ? Widgets.exposedPoint(widget, part) : Widgets.exposedPoint(widget));
    if (arrived) {
      Host.click(action);
    }
    return arrived;
  }

  /** `part` is asked when its turn has come, and may be null. */
  static void click(Gesture gesture, String action, Component widget, Supplier<Rectangle> part) {
    gesture.attempt(()
                        -> clickNow(action, widget, part != null ? part.get() : null)
            ? ""
            : Gesture.OUT_OF_REACH);
  }

  /**
   * A click at the first two of `numbers`, or a drag from there to the other two. They count from
   * the corner of the part that shows, and are kept within it.
   */
  static void stroke(Gesture gesture, Component widget, int[] numbers, boolean drags) {
    gesture.then(() -> Widgets.scrollIntoView(widget)).attempt(() -> {
      if (!moveAlong(widget, numbers, 0)) {
        return Gesture.OUT_OF_REACH;
      }
      Host.setButton(true);
      return "";
    });
    for (int moves = 1; drags && moves <= MOVES_IN_A_DRAG; ++moves) {
      int done = moves;
      gesture.then(() -> moveAlong(widget, numbers, done));
    }
    gesture.then(() -> Host.setButton(false)).then(Host::parkPointer);
  }

  private static boolean moveAlong(Component widget, int[] numbers, int moves) {
    Rectangle area = Widgets.shownArea(widget);
    int x = numbers[0] + (numbers[2] - numbers[0]) * moves / MOVES_IN_A_DRAG;
    int y = numbers[1] + (numbers[3] - numbers[1]) * moves / MOVES_IN_A_DRAG;
    return !area.isEmpty()
        && moveTo(widget,
            new Point(area.x + Math.min(x, area.width - 1), area.y + Math.min(y, area.height - 1)));
  }
}
