package guidart.swing;

import java.awt.Graphics;
import java.util.EventListener;
import java.util.HashMap;
import java.util.Map;

/** Tells the application's code from the JDK's. */
final class Classes {
  private static final Map<Class<?>, Boolean> PAINTERS = new HashMap<>();

  private Classes() {}

  static boolean isOwn(Class<?> type) {
    String name = type.getName();
    return !name.startsWith("java.") && !name.startsWith("javax.") && !name.startsWith("sun.")
        && !name.startsWith("com.sun.java.");
  }

  /** An anonymous class is numbered by its place in the source, so its base names it. */
  static String nameOf(Object object) {
    Class<?> type = object.getClass();
    return (type.isAnonymousClass() ? type.getSuperclass() : type).getName();
  }

  static boolean hasOwnListener(EventListener[] listeners) {
    for (EventListener listener : listeners) {
      // The look and feel may be a library's.
      String name = listener.getClass().getName();
      if (isOwn(listener.getClass()) && !name.contains("UI$")) {
        return true;
      }
    }
    return false;
  }

  static boolean paintsItself(Class<?> type) {
    if (!isOwn(type)) {
      return false;
    }
    Boolean paints = PAINTERS.get(type);
    if (paints == null) {
      paints = declaresPainting(type, "paintComponent") || declaresPainting(type, "paint")
          || paintsItself(type.getSuperclass());
      PAINTERS.put(type, paints);
    }
    return paints;
  }

  private static boolean declaresPainting(Class<?> type, String method) {
    try {
      type.getDeclaredMethod(method, Graphics.class);
      return true;
    } catch (NoSuchMethodException | LinkageError absent) {
      return false;
    }
  }

  /** What a public getter of the application's own class returns, or null. */
  static Object get(Object object, String getter) {
    try {
      return isOwn(object.getClass()) ? object.getClass().getMethod(getter).invoke(object) : null;
    } catch (ReflectiveOperationException | LinkageError absent) {
      return null;
    }
  }
}
