package guidart.swing;

import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.Frame;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JLabel;
import javax.swing.RootPaneContainer;
import javax.swing.plaf.UIResource;
import javax.swing.text.AttributeSet;
import javax.swing.text.Document;
import javax.swing.text.Element;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyledDocument;

/** Fonts and colours, in words. */
final class Styles {
  private static final int MOST_PARAGRAPHS = 1000;

  private final List<String> words = new ArrayList<>();

  private Styles() {}

  private Styles add(String word, boolean applies) {
    if (applies) {
      words.add(word);
    }
    return this;
  }

  private Styles addColour(String what, Color colour, Color usual) {
    if (colour != null && !colour.equals(usual)) {
      words.add(what + " #" + Integer.toHexString(colour.getRGB() | 0xff000000).substring(2));
    }
    return this;
  }

  private Styles addFont(Font font, Font usual) {
    if (font == null || font.equals(usual)) {
      return this;
    }
    add(font.getName(), usual == null || !font.getName().equalsIgnoreCase(usual.getName()));
    add(font.getSize() + " pt", usual == null || font.getSize() != usual.getSize());
    add(font.isBold() ? "bold" : "not bold", font.isBold() != (usual != null && usual.isBold()));
    return add("italic", font.isItalic());
  }

  private String text() {
    return String.join(", ", words);
  }

  static String nameOf(Font font) {
    return new Styles().addFont(font, null).text();
  }

  /** Only a frame has all of its look and feel, so that a change of that shows once. */
  static String ofWindow(Window window) {
    Component content = window instanceof RootPaneContainer
        ? ((RootPaneContainer) window).getContentPane()
        : window;
    return window instanceof Frame ? new Styles()
                                         .addFont(content.getFont(), null)
                                         .addColour("colour", content.getForeground(), null)
                                         .addColour("background", content.getBackground(), null)
                                         .text()
                                   : of(content);
  }

  private static <T> T ownOnly(T value, boolean isSet) {
    return isSet && !(value instanceof UIResource) ? value : null;
  }

  /** What the application, and not the look and feel, has set. */
  static String of(Component widget) {
    return new Styles()
        .addFont(ownOnly(widget.getFont(), widget.isFontSet()), null)
        .addColour("colour", ownOnly(widget.getForeground(), widget.isForegroundSet()), null)
        .addColour("background", ownOnly(widget.getBackground(), widget.isBackgroundSet()), null)
        .text();
  }

  static String ofCell(Component cell, Component view) {
    if (cell == view || cell == null) {
      return "";
    }
    Color background = ownOnly(cell.getBackground(), cell.isBackgroundSet() && cell.isOpaque());
    String icon = cell instanceof JLabel ? Pixels.ofIcon(((JLabel) cell).getIcon(), view) : "";
    return new Styles()
        .addFont(ownOnly(cell.getFont(), cell.isFontSet()), view.getFont())
        .addColour(
            "colour", ownOnly(cell.getForeground(), cell.isForegroundSet()), view.getForeground())
        .addColour("background", background, view.getBackground())
        .add("icon " + icon, !icon.isEmpty())
        .text();
  }

  static String formatsOf(Document document, Component widget) {
    if (!(document instanceof StyledDocument)) {
      return "";
    }
    StyledDocument styled = (StyledDocument) document;
    FormatList formats = new FormatList();
    int start = 0;
    for (int line = 1; line <= MOST_PARAGRAPHS && start < styled.getLength() && !formats.isFull();
        ++line) {
      Element paragraph = styled.getParagraphElement(start);
      int alignment = StyleConstants.getAlignment(paragraph.getAttributes());
      formats.add("line " + line,
          new Styles()
              .add("centred", alignment == StyleConstants.ALIGN_CENTER)
              .add("right", alignment == StyleConstants.ALIGN_RIGHT)
              .add("justified", alignment == StyleConstants.ALIGN_JUSTIFIED)
              .text());
      addStretches(formats, "line " + line, paragraph, widget);
      start = Math.max(start + 1, paragraph.getEndOffset());
    }
    return formats.toString();
  }

  /** Neighbours that look the same are one stretch, however the document has cut the text up. */
  private static void addStretches(
      FormatList formats, String line, Element paragraph, Component widget) {
    StyledDocument document = (StyledDocument) paragraph.getDocument();
    int start = paragraph.getStartOffset();
    for (int i = 0; i < paragraph.getElementCount(); ++i) {
      String words = wordsFor(paragraph.getElement(i), widget);
      if (i + 1 == paragraph.getElementCount()
          || !words.equals(wordsFor(paragraph.getElement(i + 1), widget))) {
        int end = paragraph.getElement(i).getEndOffset();
        String text = Widgets.textOf(document, start, end).replace("\n", "");
        formats.add(line + " \"" + text + "\"", text.isEmpty() ? "" : words);
        start = end;
      }
    }
  }

  private static String wordsFor(Element stretch, Component widget) {
    StyledDocument document = (StyledDocument) stretch.getDocument();
    AttributeSet look = stretch.getAttributes();
    Font usual = document.getFont(document.getDefaultRootElement().getAttributes());
    Font font = document.getFont(look);
    boolean isUsual = font.getSize() == widget.getFont().getSize()
        && font.getStyle() == widget.getFont().getStyle()
        && font.getFamily().equals(widget.getFont().getFamily());
    return new Styles()
        .addFont(isUsual ? null : font, usual)
        .add("underlined", StyleConstants.isUnderline(look))
        .add("struck out", StyleConstants.isStrikeThrough(look))
        .add("superscript", StyleConstants.isSuperscript(look))
        .add("subscript", StyleConstants.isSubscript(look))
        .addColour(
            "colour", (Color) look.getAttribute(StyleConstants.Foreground), widget.getForeground())
        .addColour("background", (Color) look.getAttribute(StyleConstants.Background),
            widget.getBackground())
        .add("picture", StyleConstants.getIcon(look) != null)
        .text();
  }
}
