package guidart.swing;

import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.stream.Stream;
import javax.swing.UIManager;

/** About the build, and the machine that it runs on. */
final class Description {
  private static final int MOST_FILES = 20_000;

  private Description() {}

  static void writeFacts(Fields fields) {
    Font font = UIManager.getFont("Label.font");
    String[] families =
        GraphicsEnvironment.getLocalGraphicsEnvironment().getAvailableFontFamilyNames();
    fields.add("toolkit").add("Swing of Java " + System.getProperty("java.version"));
    fields.add("platform").add("x11");
    fields.add("theme").add(UIManager.getLookAndFeel().getName());
    fields.add("font").add(font != null ? font.getFamily() : "");
    fields.add("font rendering").add(Pixels.sampleRendering());
    fields.add("number of font families").add(families.length);
  }

  /** The archives and the classes that the application is made of. */
  static void writeFiles(Fields fields) {
    String places = System.getProperty("java.class.path", "") + File.pathSeparator
        + System.getProperty("jdk.module.path", "");
    for (String place : places.split(File.pathSeparator)) {
      if (place.isEmpty()) {
        continue;
      }
      try (Stream<Path> files = Files.walk(Paths.get(place).toRealPath())) {
        files.limit(MOST_FILES)
            .filter(file -> file.toString().endsWith(".jar") || file.toString().endsWith(".class"))
            .sorted()
            .forEach(fields::add);
      } catch (IOException | java.io.UncheckedIOException missing) {
        // Java passes over such a place too.
      }
    }
  }
}
