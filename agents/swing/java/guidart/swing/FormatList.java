package guidart.swing;

import java.util.ArrayList;
import java.util.List;

/** The `formats` property: a line for each stretch of text, or cell, that does not look plain. */
final class FormatList {
  private static final int MOST_ENTRIES = 500;

  private final List<String> lines = new ArrayList<>();

  void add(String place, String words) {
    if (!words.isEmpty() && !isFull()) {
      lines.add(place + ": " + words);
    }
  }

  boolean isFull() {
    return lines.size() >= MOST_ENTRIES;
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }
}
