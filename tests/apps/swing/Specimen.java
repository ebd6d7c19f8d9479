import java.awt.Container;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.text.SimpleDateFormat;
import java.util.Date;
import javax.swing.Box;
import javax.swing.ButtonGroup;
import javax.swing.JCheckBox;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JComboBox;
import javax.swing.JDialog;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.JScrollPane;
import javax.swing.JSlider;
import javax.swing.JSpinner;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.SpinnerNumberModel;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import javax.swing.WindowConstants;

/** The contract suite's application, in Swing. specimen_qt.cpp is its twin. */
public final class Specimen {
  private static final JLabel STATUS = new JLabel("ready");
  private static final JFrame WINDOW = new JFrame("Specimen");
  private static int presses;

  private Specimen() {}

  private static Runnable say(String text) {
    return () -> STATUS.setText(text);
  }

  private static void after(int milliseconds, Runnable action) {
    Timer timer = new Timer(milliseconds, event -> action.run());
    timer.setRepeats(false);
    timer.start();
  }

  private static void sleep(long milliseconds) {
    try {
      Thread.sleep(milliseconds);
    } catch (InterruptedException interrupted) {
      throw new IllegalStateException(interrupted);
    }
  }

  private static void crashInHandler() {
    throw new IllegalStateException("about to crash");
  }

  private static void spin() {
    SwingUtilities.invokeLater(Specimen::spin);
  }

  private static void ask() {
    Object[] options = {"Yes"};
    int answer = JOptionPane.showOptionDialog(WINDOW, "Sure?", "Question",
        JOptionPane.DEFAULT_OPTION, JOptionPane.PLAIN_MESSAGE, null, options, null);
    say(answer == 0 ? "answered" : "not answered").run();
  }

  private static JMenu windowMenu() {
    JMenu menu = new JMenu("Window");
    Parts.item(menu, "Modal", Specimen::ask);
    JDialog finder = new JDialog(WINDOW, "Finder");
    finder.setLayout(new FlowLayout());
    Parts.row(finder, "Query", new JTextField(10));
    finder.add(Parts.button("Search", say("searched")));
    finder.pack();
    Parts.item(menu, "Modeless", () -> finder.setVisible(true));
    Parts.item(menu, "Open", () -> new JFileChooser().showDialog(WINDOW, "Choose"));
    Parts.item(menu, "Quit", () -> System.exit(0));
    return menu;
  }

  private static JMenu editMenu() {
    JMenu menu = new JMenu("Edit");
    Parts.item(menu, "Never", say("never")).setEnabled(false);
    menu.add(new JCheckBoxMenuItem("Wrap"));
    Parts.item((JMenu) menu.add(new JMenu("More")), "Deep", say("deep"));
    JMenu recent = (JMenu) menu.add(new JMenu("Recent"));
    recent.addItemListener(event -> {
      if (recent.isSelected()) {
        recent.removeAll();
        Parts.item(recent, "Latest", say("latest"));
      }
    });
    return menu;
  }

  private static JMenu timeMenu() {
    JMenu menu = new JMenu("Time");
    Parts.item(menu, "Soon", () -> after(300, say("soon")));
    Parts.item(menu, "Much later", () -> after(60_000, say("much later")));
    Parts.item(menu, "Worker", () -> new Thread(() -> {
      sleep(300);
      SwingUtilities.invokeLater(say("worked"));
    }).start());
    Parts.item(menu, "Date",
        () -> say(new SimpleDateFormat("yyyy-MM-dd HH:mm:ss").format(new Date())).run());
    Parts.item(menu, "Spin", () -> {
      spin();
      say("spinning").run();
    });
    Parts.item(menu, "Crash", Specimen::crashInHandler);
    Parts.item(menu, "Fail", () -> System.exit(3));
    Parts.item(menu, "Hang", () -> sleep(3_600_000));
    return menu;
  }

  private static void addControls(Container box) {
    box.add(Parts.button("Press", () -> say("" + ++presses).run()));
    Parts.row(box, "Name", new JTextField("old"));
    Parts.row(box, "Notes", new JScrollPane(new JTextArea(3, 20)));
    box.add(new JCheckBox("Agree"));
    ButtonGroup sizes = new ButtonGroup();
    sizes.add((JRadioButton) box.add(new JRadioButton("Small", true)));
    sizes.add((JRadioButton) box.add(new JRadioButton("Large")));
    Parts.row(box, "Colour", new JComboBox<>(new String[] {"Red", "Green", "Blue"}));
    Parts.row(box, "Copies", new JSpinner(new SpinnerNumberModel(0, 0, 99, 1)));
    Parts.row(box, "Volume", new JSlider(0, 99, 0));
    Parts.row(box, "Fruit", new JList<>(new String[] {"Apple", "Pear", "Plum"}));
  }

  private static void addHardPlaces(Container box) {
    JTabbedPane tabs = (JTabbedPane) box.add(new JTabbedPane());
    tabs.addTab("First", new JLabel("Nothing here"));
    tabs.addTab("Second", Parts.button("Inner", say("inner")));

    JPanel pile = (JPanel) box.add(new JPanel(null));
    pile.setPreferredSize(new Dimension(150, 30));
    pile.add(Parts.button("Cover", say("cover"))).setBounds(0, 0, 120, 30);
    pile.add(Parts.button("Covered", say("covered"))).setBounds(0, 0, 120, 30);

    JPanel tall = new JPanel(null);
    tall.setPreferredSize(new Dimension(120, 2000));
    tall.add(Parts.button("Far", say("far"))).setBounds(0, 1900, 100, 30);
    box.add(new JScrollPane(tall)).setPreferredSize(new Dimension(150, 80));
  }

  public static void main(String[] arguments) {
    SwingUtilities.invokeLater(() -> {
      JMenuBar bar = new JMenuBar();
      bar.add(windowMenu());
      bar.add(editMenu());
      bar.add(timeMenu());
      WINDOW.setJMenuBar(bar);
      Container box = (Container) WINDOW.add(Box.createVerticalBox());
      box.add(STATUS).setName("status");
      addControls(box);
      addHardPlaces(box);
      WINDOW.setDefaultCloseOperation(WindowConstants.EXIT_ON_CLOSE);
      WINDOW.pack();
      WINDOW.setVisible(true);
    });
  }
}
