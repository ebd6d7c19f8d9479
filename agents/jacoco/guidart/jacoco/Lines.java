package guidart.jacoco;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataReader;
import org.jacoco.core.data.ExecutionDataStore;

/**
 * Turns JaCoCo's counters into lines, branches and methods. src/guidart/coverage/jacoco.cpp is the
 * other end, and has the protocol.
 */
public final class Lines {
  private final PrintWriter output = new PrintWriter(
      new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)));
  private final Map<Long, byte[]> classes = new HashMap<>();
  private final Map<String, Integer> points = new HashMap<>();
  private final Map<String, String> reachedByProbes = new HashMap<>();
  private final ExecutionDataStore all = new ExecutionDataStore();

  private Lines() {}

  public static void main(String[] arguments) throws IOException {
    Lines lines = new Lines();
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String request = input.readLine(); request != null; request = input.readLine()) {
      String argument = request.substring(request.indexOf(' ') + 1);
      StringBuilder reached = new StringBuilder("reached");
      if (request.startsWith("code ")) {
        lines.addCode(Paths.get(argument));
      } else {
        for (ExecutionData probes :
            (request.equals("all") ? lines.all : lines.read(argument)).getContents()) {
          reached.append(lines.reachedBy(probes));
        }
      }
      lines.output.println(reached);
      lines.output.flush();
    }
  }

  private void addCode(Path file) throws IOException {
    if (file.toString().endsWith(".class")) {
      byte[] code = Files.readAllBytes(file);
      analyse(code, new ExecutionDataStore()).forEach(type -> {
        classes.put(type.getId(), code);
        pointsReachedIn(type);
      });
    } else if (file.toString().endsWith(".jar")
        && file.getFileSystem() == FileSystems.getDefault()) {
      try (Stream<Path> entries =
               Files.walk(FileSystems.newFileSystem(file, (ClassLoader) null).getPath("/"))) {
        for (Path entry : (Iterable<Path>) entries.sorted()::iterator) {
          addCode(entry);
        }
      }
    }
  }

  private static List<IClassCoverage> analyse(byte[] code, ExecutionDataStore probes)
      throws IOException {
    List<IClassCoverage> types = new ArrayList<>();
    new Analyzer(probes, types::add).analyzeClass(code, "a class of the application");
    return types;
  }

  private ExecutionDataStore read(String hex) throws IOException {
    byte[] bytes = new byte[hex.length() / 2];
    for (int i = 0; i < bytes.length; ++i) {
      bytes[i] = (byte) Integer.parseInt(hex.substring(2 * i, 2 * i + 2), 16);
    }
    ExecutionDataStore store = new ExecutionDataStore();
    ExecutionDataReader reader = new ExecutionDataReader(new ByteArrayInputStream(bytes));
    reader.setSessionInfoVisitor(session -> {});
    reader.setExecutionDataVisitor(probes -> {
      if (classes.containsKey(probes.getId())) {
        store.put(probes);
        all.put(new ExecutionData(probes.getId(), probes.getName(), probes.getProbes().clone()));
      }
    });
    reader.read();
    return store;
  }

  private String reachedBy(ExecutionData probes) throws IOException {
    String key = probes.getId() + Arrays.toString(probes.getProbes());
    if (!reachedByProbes.containsKey(key)) {
      ExecutionDataStore store = new ExecutionDataStore();
      store.put(probes);
      StringBuilder reached = new StringBuilder();
      analyse(classes.get(probes.getId()), store)
          .forEach(type -> reached.append(pointsReachedIn(type)));
      reachedByProbes.put(key, reached.toString());
    }
    return reachedByProbes.get(key);
  }

  /** It also announces those that are new. JaCoCo says only how many of a line's branches ran. */
  private String pointsReachedIn(IClassCoverage type) {
    String folder = type.getPackageName().isEmpty() ? "" : type.getPackageName() + "/";
    String file = folder + type.getSourceFileName();
    StringBuilder reached = new StringBuilder();
    for (int line = type.getFirstLine(); line > 0 && line <= type.getLastLine(); ++line) {
      ICounter steps = type.getLine(line).getInstructionCounter();
      ICounter branches = type.getLine(line).getBranchCounter();
      if (steps.getTotalCount() > 0) {
        note("line", file, line, "", steps.getCoveredCount() > 0, reached);
      }
      for (int i = 0; i < branches.getTotalCount(); ++i) {
        note("branch", file, line, type.getName() + i, i < branches.getCoveredCount(), reached);
      }
    }
    for (IMethodCoverage method : type.getMethods()) {
      String name = type.getName().substring(folder.length()) + "." + method.getName();
      if (method.getFirstLine() > 0) {
        note("function", file, method.getFirstLine(), name,
            method.getMethodCounter().getCoveredCount() > 0, reached);
      }
    }
    return reached.toString();
  }

  private void note(
      String kind, String file, int line, String name, boolean ran, StringBuilder reached) {
    String point = String.join("\t", kind, file, "" + line, name);
    if (points.putIfAbsent(point, points.size()) == null) {
      output.println(point);
    }
    reached.append(ran ? " " + points.get(point) : "");
  }
}
