package guidart.swing;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Code coverage, as JaCoCo's agent has counted it so far. */
final class Counters {
  private Counters() {}

  /** Does nothing if that agent is not loaded. */
  static void write(String folder) {
    try {
      ClassLoader loader = ClassLoader.getSystemClassLoader();
      Object agent = loader.loadClass("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
      Method read = loader.loadClass("org.jacoco.agent.rt.IAgent")
                        .getMethod("getExecutionData", boolean.class);
      Files.write(Paths.get(folder, "now.exec"), (byte[]) read.invoke(agent, false));
    } catch (ReflectiveOperationException | IOException absent) {
      // guidart says so when it gets no counters.
    }
  }
}
