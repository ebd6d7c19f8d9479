package guidart.swing;

import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Component;
import java.awt.Label;
import java.awt.Scrollbar;
import java.awt.TextArea;
import java.awt.TextComponent;
import java.awt.TextField;
import javax.swing.AbstractButton;
import javax.swing.JCheckBox;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;
import javax.swing.JPasswordField;
import javax.swing.JProgressBar;
import javax.swing.JRadioButton;
import javax.swing.JRadioButtonMenuItem;
import javax.swing.JSlider;
import javax.swing.JSpinner;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import javax.swing.JToolBar;
import javax.swing.SpinnerNumberModel;
import javax.swing.border.TitledBorder;
import javax.swing.plaf.basic.BasicHTML;
import javax.swing.text.Document;
import javax.swing.text.JTextComponent;

/** The role and the properties of one component. */
final class Controls {
  private Controls() {}

  /** True if it is a control, whose children are only its parts. */
  static boolean read(Component widget, Node node) {
    try {
      boolean isControl = readSwing(widget, node) || readAwt(widget, node);
      if (!isControl) {
        readContainer(widget, node);
      } else if (!(widget instanceof JMenuItem)) {
        node.set("style", Styles.of(widget));
      }
      if (!node.role.isEmpty() && widget instanceof JComponent) {
        String tooltip = ((JComponent) widget).getToolTipText();
        node.set("tooltip",
            BasicHTML.isHTMLString(tooltip) ? tooltip.replaceAll("<[^>]*>", " ").trim() : tooltip);
      }
      return isControl;
    } catch (RuntimeException unfinished) {
      // The model of a widget that is not shown yet may not be ready to answer.
      return !node.role.isEmpty();
    }
  }

  private static boolean readSwing(Component widget, Node node) {
    if (widget instanceof AbstractButton) {
      readButton((AbstractButton) widget, node);
    } else if (widget instanceof JLabel) {
      node.role = "label";
      node.set("text", Widgets.labelOf(widget));
      node.set("formats", Styles.formatsOf(Widgets.htmlOf(widget), widget));
      node.set("image", Pixels.ofIcon(((JLabel) widget).getIcon(), widget));
    } else if (widget instanceof JTextComponent) {
      readText((JTextComponent) widget, node);
    } else if (widget instanceof JSpinner) {
      readSpinner((JSpinner) widget, node);
    } else if (widget instanceof JSlider) {
      JSlider slider = (JSlider) widget;
      readRange("slider", slider.getValue(), slider.getMinimum(), slider.getMaximum(), node);
    } else if (widget instanceof JProgressBar) {
      JProgressBar bar = (JProgressBar) widget;
      readRange("progress bar", bar.getValue(), bar.getMinimum(), bar.getMaximum(), node);
      node.set("text", bar.isStringPainted() ? bar.getString() : "");
    } else if (widget instanceof JFileChooser) {
      node.role = "group";
    } else if (Rows.of(widget) != null) {
      Rows.of(widget).read(node);
    }
    if (widget instanceof JComponent && !node.role.isEmpty() && !node.role.equals("label")
        && !node.has("text") && !(widget instanceof JMenuItem)) {
      node.set("pixels", paintsUnreadContent(widget, node) ? Pixels.of(widget) : "");
    }
    return !node.role.isEmpty();
  }

  /** A colour well or a tool's preview is often a button that has only what it paints. */
  private static boolean paintsUnreadContent(Component widget, Node node) {
    return widget instanceof AbstractButton && !node.has("label") && !node.has("image")
        && Classes.paintsItself(widget.getClass());
  }

  private static void readButton(AbstractButton button, Node node) {
    node.role = button instanceof JMenu          ? "menu"
        : button instanceof JCheckBoxMenuItem    ? "check menu item"
        : button instanceof JRadioButtonMenuItem ? "radio menu item"
        : button instanceof JMenuItem            ? "menu item"
        : button instanceof JRadioButton         ? "radio button"
        : button instanceof JCheckBox            ? "check box"
        : button instanceof JToggleButton        ? "toggle button"
                                                 : "button";
    node.set("label", Widgets.labelOf(button));
    node.set("image", Pixels.ofIcon(button.getIcon(), button));
    if (button instanceof JToggleButton || button instanceof JCheckBoxMenuItem
        || button instanceof JRadioButtonMenuItem) {
      node.set("checked", button.isSelected());
    }
    if (button instanceof JMenu) {
      node.active = ((JMenu) button).isPopupMenuVisible();
    } else if (button instanceof JMenuItem) {
      node.set("shortcut", KeyNames.of(((JMenuItem) button).getAccelerator()));
    } else if (!node.has("label")) {
      node.set("name", button.getAccessibleContext().getAccessibleName());
      boolean isNameless = !node.has("name") && button.getToolTipText() == null;
      node.caption =
          isNameless && button.getActionCommand() != null ? button.getActionCommand() : "";
    }
  }

  private static void readText(JTextComponent editor, Node node) {
    Document document = editor.getDocument();
    String text = Widgets.textOf(document, 0, document.getLength());
    boolean isSecret =
        editor instanceof JPasswordField && ((JPasswordField) editor).echoCharIsSet();
    node.role = editor instanceof JTextField ? "text field" : "text area";
    node.set("text", isSecret ? text.replaceAll(".", "*") : text);
    node.set("editable", editor.isEditable());
    if (!(editor instanceof JTextField)) {
      node.set("selection", editor.getSelectedText());
      node.set("cursor", editor.getCaretPosition());
      node.set("wraps", editor instanceof JTextArea ? ((JTextArea) editor).getLineWrap() : null);
      node.set("display", editor instanceof JTextArea ? displayOf((JTextArea) editor) : null);
      node.set("font", Styles.nameOf(editor.getFont()));
      node.set("formats", Styles.formatsOf(document, editor));
    }
  }

  private static String displayOf(JTextArea area) {
    return "tabs of " + area.getTabSize() + " spaces"
        + (area.getLineWrap() && !area.getWrapStyleWord() ? ", wraps within words" : "");
  }

  private static void readSpinner(JSpinner spinner, Node node) {
    node.role = "spin box";
    JTextComponent field = Widgets.find(spinner, JTextComponent.class, 2);
    node.set("value", field != null ? field.getText() : spinner.getValue());
    if (spinner.getModel() instanceof SpinnerNumberModel) {
      SpinnerNumberModel numbers = (SpinnerNumberModel) spinner.getModel();
      boolean isBounded = numbers.getMinimum() != null && numbers.getMaximum() != null;
      node.set("range", isBounded ? numbers.getMinimum() + " to " + numbers.getMaximum() : "");
    }
  }

  private static void readRange(String role, int value, int least, int most, Node node) {
    node.role = role;
    node.set("value", value);
    node.set("range", least + " to " + most);
  }

  private static boolean readAwt(Component widget, Node node) {
    if (widget instanceof Button) {
      node.role = "button";
      node.set("label", Widgets.labelOf(widget));
    } else if (widget instanceof Checkbox) {
      Checkbox box = (Checkbox) widget;
      node.role = box.getCheckboxGroup() != null ? "radio button" : "check box";
      node.set("label", Widgets.labelOf(box));
      node.set("checked", box.getState());
    } else if (widget instanceof Label) {
      node.role = "label";
      node.set("text", Widgets.labelOf(widget));
    } else if (widget instanceof TextComponent) {
      TextComponent editor = (TextComponent) widget;
      boolean isSecret = editor instanceof TextField && ((TextField) editor).echoCharIsSet();
      node.role = editor instanceof TextArea ? "text area" : "text field";
      node.set("text", isSecret ? editor.getText().replaceAll(".", "*") : editor.getText());
      node.set("editable", editor.isEditable());
    } else if (widget instanceof Scrollbar) {
      Scrollbar bar = (Scrollbar) widget;
      readRange("slider", bar.getValue(), bar.getMinimum(), bar.getMaximum(), node);
    }
    return !node.role.isEmpty();
  }

  private static void readContainer(Component widget, Node node) {
    if (widget instanceof JMenuBar) {
      node.role = "menu bar";
    } else if (widget instanceof JToolBar) {
      node.role = "tool bar";
    } else if (Classes.get(widget, "isEditable") instanceof Boolean
        && Classes.get(widget, "getText") instanceof String) {
      // An editor that is written from scratch keeps to the names of Swing's.
      node.role = "text area";
      node.set("text", Classes.get(widget, "getText"));
      node.set("editable", Classes.get(widget, "isEditable"));
      node.set("selection", Classes.get(widget, "getSelectedText"));
      node.set("cursor", Classes.get(widget, "getCaretPosition"));
    } else if (widget instanceof JComponent
        && ((JComponent) widget).getBorder() instanceof TitledBorder
        && !Classes.paintsItself(widget.getClass())) {
      String title = ((TitledBorder) ((JComponent) widget).getBorder()).getTitle();
      node.role = "group";
      node.caption = title != null ? title : "";
      node.set("label", title);
    }
  }
}
