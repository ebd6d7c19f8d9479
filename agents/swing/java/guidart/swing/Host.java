package guidart.swing;

/** What the native half does for this one. */
final class Host {
  private Host() {}

  static native void movePointer(int x, int y);

  /** The action is "click", "right-click" or "double-click". */
  static native void click(String action);

  static native void setButton(boolean down);

  static native void parkPointer();

  /** The value that stands for a picture in a property. */
  static native String namePicture(int[] pixels, int width, int height, int layout);

  /** The path for an `open` or a `save`. Both texts are in UTF-8. */
  static native byte[] chosenFile(String action, byte[] name);

  /** Says that the calling thread does not wait for time, and brings the clock up to its own. */
  static native void rest();
}
