package guidart.swing;

import java.awt.Button;
import java.awt.Component;
import java.awt.Dialog;
import java.awt.FileDialog;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JFileChooser;
import javax.swing.UIManager;
import javax.swing.filechooser.FileFilter;
import javax.swing.filechooser.FileNameExtensionFilter;

/** Dialogs for files and printers show the machine's own, which are not the application's state. */
final class Choosers {
  private static final String[] SAMPLE_TYPES = {
      "txt", "md", "csv", "html", "xml", "json", "png", "jpg", "svg"};

  private Choosers() {}

  private static JFileChooser chooserIn(Component window) {
    return window instanceof Dialog ? Widgets.find(window, JFileChooser.class, 5) : null;
  }

  static boolean isStock(Component window) {
    return window instanceof FileDialog || chooserIn(window) != null
        || window.getClass().getName().equals("sun.print.ServiceDialog");
  }

  static Component cancelButtonIn(Component window) {
    Component own = buttonIn(window, UIManager.getString("FileChooser.cancelButtonText"));
    return own != null ? own : buttonIn(window, "Cancel");
  }

  private static Component buttonIn(Component widget, String label) {
    if (widget instanceof JButton || widget instanceof Button) {
      return Widgets.labelOf(widget).equals(label) ? widget : null;
    }
    for (Component child : Widgets.childrenOf(widget)) {
      Component found = buttonIn(child, label);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** The kind of a chooser's ability, or null if it chooses no file. */
  static String abilityOf(Component window) {
    JFileChooser chooser = chooserIn(window);
    if (chooser == null) {
      return !(window instanceof FileDialog)                   ? null
          : ((FileDialog) window).getMode() == FileDialog.SAVE ? "save"
                                                               : "open";
    }
    return !chooser.isFileSelectionEnabled()                  ? "folder"
        : chooser.getDialogType() == JFileChooser.SAVE_DIALOG ? "save"
                                                              : "open";
  }

  /** As "*.txt *.md". A filter of the application's own can only be tried out. */
  private static String patternsOf(JFileChooser chooser, FileFilter filter) {
    if (filter == null || filter == chooser.getAcceptAllFileFilter()) {
      return "";
    }
    StringBuilder patterns = new StringBuilder();
    for (String type : filter instanceof FileNameExtensionFilter
            ? ((FileNameExtensionFilter) filter).getExtensions()
            : SAMPLE_TYPES) {
      patterns.append(filter.accept(new File("sample." + type)) ? "*." + type + " " : "");
    }
    return patterns.toString();
  }

  /** Of the chosen filter, or of the next if that one takes all files. */
  static String patternsOf(Component window) {
    JFileChooser chooser = chooserIn(window);
    if (chooser == null) {
      return "";
    }
    List<FileFilter> filters = new ArrayList<>(Arrays.asList(chooser.getChoosableFileFilters()));
    filters.add(0, chooser.getFileFilter());
    filters.removeIf(filter -> filter == null || filter == chooser.getAcceptAllFileFilter());
    return filters.isEmpty() ? "" : patternsOf(chooser, filters.get(0));
  }

  private static JFileChooser shownChooserIn(Component window) {
    return window.isShowing() ? chooserIn(window) : null;
  }

  /** The `chooser` property. Null unless the window holds Swing's file chooser, and shows. */
  static String requestOf(Component window) {
    JFileChooser chooser = shownChooserIn(window);
    if (chooser == null) {
      return null;
    }
    List<String> filters = new ArrayList<>();
    for (FileFilter filter : chooser.getChoosableFileFilters()) {
      filters.add(filter.getDescription());
    }
    File proposed = chooser.getSelectedFile();
    String shown = patternsOf(chooser, chooser.getFileFilter());
    return abilityOf(window) + (chooser.isMultiSelectionEnabled() ? " several" : "") + "\nfolder: "
        + chooser.getCurrentDirectory() + (proposed != null ? "\nname: " + proposed.getName() : "")
        + "\nfilters: " + String.join("; ", filters)
        + (shown.isEmpty() ? "" : "\nshows: " + shown);
  }

  /** The widget that the application has put into such a chooser, or null. */
  static Component additionTo(Component window) {
    JFileChooser chooser = shownChooserIn(window);
    return chooser != null ? chooser.getAccessory() : null;
  }

  static void choose(Gesture gesture, Component window, String action, String name) {
    if (abilityOf(window) == null) {
      gesture.refuse("it is not a file chooser");
      return;
    }
    byte[] path = Host.chosenFile(action, name.getBytes(StandardCharsets.UTF_8));
    File file = new File(new String(path, StandardCharsets.UTF_8));
    JFileChooser chooser = chooserIn(window);
    if (chooser != null) {
      gesture.then(() -> chooser.setSelectedFiles(new File[] {file}))
          .then(chooser::approveSelection);
      return;
    }
    gesture.then(() -> {
      ((FileDialog) window).setDirectory(file.getParent());
      ((FileDialog) window).setFile(file.getName());
    });
    Component accept = buttonIn(window, action.equals("save") ? "Save" : "Open");
    Mouse.click(gesture, "click", accept != null ? accept : buttonIn(window, "OK"), null);
  }
}
