import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import javax.swing.filechooser.FileNameExtensionFilter;

/** Faults in tabs, file choosers and the window's place. An argument switches them on. */
public final class Faults {
  private final JFrame window = new JFrame("Faults");
  private final Box form = Box.createVerticalBox();

  private Faults(boolean faulty) {
    JTextArea text = new JTextArea(2, 20);
    text.setName("Text");
    text.setEditable(false);
    form.add(text);
    addButton("Narrow", () -> text.setTabSize(faulty ? 4 : 2));
    addButton("Import", () -> {
      JFileChooser chooser = new JFileChooser();
      chooser.setDialogTitle("Load");
      chooser.setFileFilter(new FileNameExtensionFilter("Tables", faulty ? "tsv" : "csv"));
      chooser.showOpenDialog(window);
    });
    addButton("Export", () -> {
      JCheckBox compress = new JCheckBox("Compress");
      compress.setToolTipText(faulty ? "wrong" : "right");
      JFileChooser chooser = new JFileChooser();
      chooser.setDialogTitle("Store");
      chooser.setAccessory(compress);
      chooser.showSaveDialog(window);
    });
    addButton("Shift", () -> window.setLocation(faulty ? 300 : 100, faulty ? -10 : 100));
    addButton("Raise", () -> window.setLocation(100, faulty ? -200 : 0));
    window.setDefaultCloseOperation(WindowConstants.EXIT_ON_CLOSE);
    window.add(form);
    window.pack();
  }

  private void addButton(String label, Runnable action) {
    JButton button = new JButton(label);
    button.addActionListener(event -> action.run());
    form.add(button);
  }

  public static void main(String[] arguments) {
    SwingUtilities.invokeLater(() -> new Faults(arguments.length > 0).window.setVisible(true));
  }
}
