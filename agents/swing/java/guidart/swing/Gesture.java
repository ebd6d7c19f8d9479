package guidart.swing;

import java.awt.EventQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The stages of one input. The application comes to rest between two of them. */
final class Gesture {
  static final String OUT_OF_REACH = "it is covered or out of view";

  private final List<Supplier<String>> stages = new ArrayList<>();
  private final List<Boolean> pauses = new ArrayList<>();
  private int next;

  /** The stage returns why the input cannot be given, or "". It runs none of the app's handlers. */
  Gesture attempt(Supplier<String> stage) {
    stages.add(stage);
    pauses.add(false);
    return this;
  }

  Gesture refuse(String reason) {
    return attempt(() -> reason);
  }

  /** The action runs as an event of its own, so it may open a dialog or throw. */
  Gesture then(Runnable action) {
    return attempt(() -> {
      EventQueue.invokeLater(action);
      return "";
    });
  }

  /** Gives timers a moment after the latest stage. */
  Gesture pause() {
    pauses.set(pauses.size() - 1, true);
    return this;
  }

  void writePauses(Fields fields) {
    for (boolean pause : pauses) {
      fields.add(pause);
    }
  }

  String runNext() {
    return stages.get(next++).get();
  }
}
