package guidart.swing;

import java.awt.Color;
import java.awt.Component;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import javax.swing.Icon;
import javax.swing.ImageIcon;
import javax.swing.plaf.UIResource;

/** What is known only by its look. Each text is a picture's name, or empty if there is none. */
final class Pixels {
  // Neither black nor white, so that both show on it.
  private static final Color GROUND = new Color(0xc0c0c0);
  private static final int LARGEST_ICON = 2048;
  private static final Map<Image, String> ICONS = new WeakHashMap<>();

  private Pixels() {}

  private static Graphics2D painterOf(BufferedImage image) {
    Graphics2D painter = image.createGraphics();
    painter.setColor(GROUND);
    painter.fillRect(0, 0, image.getWidth(), image.getHeight());
    painter.setColor(Color.BLACK);
    painter.setClip(0, 0, image.getWidth(), image.getHeight());
    return painter;
  }

  private static String nameOf(BufferedImage image, int layout) {
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    return Host.namePicture(pixels, image.getWidth(), image.getHeight(), layout);
  }

  /** The part that shows, without its children. A widget that is mostly children has none. */
  static String of(Component widget) {
    Rectangle area = Widgets.shownArea(widget);
    List<Rectangle> children = new ArrayList<>();
    long covered = 0;
    for (Component child : Widgets.childrenOf(widget)) {
      Rectangle part = child.getBounds().intersection(area);
      if (child.isVisible() && !part.isEmpty()) {
        children.add(part);
        covered += (long) part.width * part.height;
      }
    }
    if (area.isEmpty() || 2 * covered > (long) area.width * area.height) {
      return "";
    }
    BufferedImage image = new BufferedImage(area.width, area.height, BufferedImage.TYPE_INT_RGB);
    Graphics2D painter = painterOf(image);
    painter.translate(-area.x, -area.y);
    try {
      // Unlike painting, printing does not pass through the window's own buffer.
      widget.print(painter.create());
    } catch (RuntimeException failure) {
      // It has failed for the screen too, and that is reported.
      return "";
    }
    int layout = 0;
    painter.setColor(widget.getBackground());
    for (Rectangle child : children) {
      painter.fill(child);
      layout =
          2003 * layout + 1 + child.x + 31 * (child.y + 31 * (child.width + 31 * child.height));
    }
    return nameOf(image, layout);
  }

  /** One that the look and feel draws is not the application's. */
  static String ofIcon(Icon icon, Component widget) {
    if (icon == null || icon instanceof UIResource
        || (!(icon instanceof ImageIcon) && !Classes.isOwn(icon.getClass()))) {
      return "";
    }
    Image source = icon instanceof ImageIcon ? ((ImageIcon) icon).getImage() : null;
    String name = ICONS.get(source);
    if (name == null && icon.getIconWidth() > 0 && icon.getIconHeight() > 0) {
      BufferedImage image = new BufferedImage(Math.min(icon.getIconWidth(), LARGEST_ICON),
          Math.min(icon.getIconHeight(), LARGEST_ICON), BufferedImage.TYPE_INT_RGB);
      icon.paintIcon(widget, painterOf(image), 0, 0);
      name = nameOf(image, 0);
      // The application can paint into one of these.
      if (source != null && !(source instanceof BufferedImage)) {
        ICONS.put(source, name);
      }
    }
    return name != null ? name : "";
  }

  /** Stands for how this machine draws text. */
  static String sampleRendering() {
    BufferedImage image = new BufferedImage(400, 120, BufferedImage.TYPE_INT_RGB);
    Graphics2D painter = painterOf(image);
    for (String family : new String[] {Font.SANS_SERIF, Font.SERIF, Font.MONOSPACED}) {
      painter.translate(0, 30);
      painter.setFont(new Font(family, Font.PLAIN, 13));
      painter.drawString("Quick fjord, 0123: Größe", 0, 0);
    }
    return nameOf(image, 0);
  }
}
