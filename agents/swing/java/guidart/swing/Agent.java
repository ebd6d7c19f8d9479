package guidart.swing;

import java.awt.EventQueue;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** The Java half of the agent. The native half asks it questions, on AWT's display thread. */
public final class Agent {
  private static final WidgetTree TREE = new WidgetTree();
  private static final RollCall ROLL_CALL = new RollCall();
  private static Gesture gesture;

  private Agent() {}

  /** Questions and answers are texts in UTF-8, each ended by a zero byte. */
  public static byte[] ask(byte[] question) throws InterruptedException, ExecutionException {
    String[] words = new String(question, StandardCharsets.UTF_8).split("\0", -1);
    Fields answer = new Fields();
    if (words[0].equals("attach")) {
      // GTK's chooser would run in a loop of its own, out of this agent's sight.
      System.setProperty("sun.awt.disableGtkFileDialogs", "true");
      answer.add(Thread.currentThread().getName().equals("AWT-XAWT"));
    } else if (words[0].equals("roll")) {
      answer.add(ROLL_CALL.call());
    } else {
      FutureTask<Void> task = new FutureTask<>(() -> reply(words, answer), null);
      EventQueue.invokeLater(task);
      task.get();
    }
    return answer.bytes();
  }

  private static void reply(String[] words, Fields answer) {
    switch (words[0]) {
      case "widgets":
        for (Node node : TREE.list()) {
          node.write(answer);
        }
        break;
      case "abilities":
        new Abilities(TREE.targets(), answer).write();
        break;
      case "areas":
        TREE.targets().forEach((handle, target) -> target.writeArea(handle, answer));
        break;
      case "count":
        Counters.write(words[1]);
        break;
      case "plan":
        gesture = Inputs.plan(TREE.targets().get(Long.valueOf(words[1])), words[2], words[3]);
        gesture.writePauses(answer);
        break;
      case "stage":
        answer.add(gesture.runNext());
        break;
      case "window":
        answer.add(!Windows.shown().isEmpty());
        break;
      case "files":
        Description.writeFiles(answer);
        break;
      default:
        Description.writeFacts(answer);
    }
  }
}
