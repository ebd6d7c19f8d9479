import java.awt.Component;
import java.awt.Container;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenuItem;

/** What the test applications are put together from. */
final class Parts {
  private Parts() {}

  static JButton button(String label, Runnable action) {
    JButton button = new JButton(label);
    button.addActionListener(event -> action.run());
    return button;
  }

  static JMenuItem item(JComponent menu, String label, Runnable action) {
    JMenuItem item = new JMenuItem(label);
    item.addActionListener(event -> action.run());
    menu.add(item);
    return item;
  }

  static <T extends Component> T row(Container box, String caption, T widget) {
    Container line = (Container) box.add(Box.createHorizontalBox());
    line.add(new JLabel(caption));
    line.add(widget);
    return widget;
  }
}
