package guidart.swing;

import java.nio.charset.StandardCharsets;

/** An answer to the native half. */
final class Fields {
  private final StringBuilder text = new StringBuilder();

  Fields add(Object value) {
    text.append(String.valueOf(value).replace('\0', '\u2400')).append('\0');
    return this;
  }

  byte[] bytes() {
    return text.toString().getBytes(StandardCharsets.UTF_8);
  }
}
