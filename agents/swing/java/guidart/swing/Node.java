package guidart.swing;

import java.util.LinkedHashMap;
import java.util.Map;

/** One widget, as docs/agents.md describes it. */
final class Node {
  long handle;
  long parent;
  String role = "";
  String type = "";
  String id = "";
  String caption = "";
  boolean active;
  private final Map<String, String> properties = new LinkedHashMap<>();

  void set(String name, Object value) {
    String text = value == null ? "" : value.toString();
    if (!text.isEmpty()) {
      properties.put(name, text);
    }
  }

  boolean has(String name) {
    return properties.containsKey(name);
  }

  void write(Fields fields) {
    fields.add(handle).add(parent).add(role).add(type).add(id).add(caption).add(active);
    fields.add(properties.size());
    for (Map.Entry<String, String> property : properties.entrySet()) {
      fields.add(property.getKey()).add(property.getValue());
    }
  }
}
