#include "qt_quick/quick_properties.h"

#include "qt_gui/qt_pictures.h"
#include "qt_gui/qt_words.h"
#include "qt_quick/quick_rows.h"

#include <QGuiApplication>
#include <QKeySequence>
#include <QQmlContext>
#include <QQmlProperty>
#include <QQuickTextDocument>
#include <algorithm>

namespace guidart::agent::quick {
namespace {

constexpr int largest_picture = 1024;
// A mouse area that is larger, and has no text, is a surface and not a button.
constexpr int largest_plain_button = 100;

QHash<const QQuickWindow*, QImage>& window_pictures() {
  static auto& pictures = *new QHash<const QQuickWindow*, QImage>;
  return pictures;
}

std::string pixels_of(const QQuickItem* item) {
  if (shown_area(item).isEmpty() || !item->window()->isVisible()) {
    return {};
  }
  QImage& whole = window_pictures()[item->window()];
  if (whole.isNull()) {
    whole = item->window()->grabWindow().convertToFormat(QImage::Format_RGB32);
  }
  const QRect area = shown_area(item) & whole.rect();
  return area.isEmpty() ? "" : qt::name_of(whole, area);
}

/// A picture that can be read from its file goes by its content, and any other by its name.
void read_source(const QObject* owner, const QUrl& source, Node& node) {
  static auto& names = *new QHash<QUrl, std::string>;
  if (source.isEmpty()) {
    return;
  }
  const QUrl url = qmlContext(owner) != nullptr ? qmlContext(owner)->resolvedUrl(source) : source;
  if (!names.contains(url)) {
    const QImage image(url.scheme() == QLatin1String("qrc") ? ":" + url.path() : url.toLocalFile());
    names[url] =
        qt::name_of(image.size().boundedTo({largest_picture, largest_picture}).expandedTo({1, 1}),
                    [&](QPainter& painter) { painter.drawImage(0, 0, image); });
    names[url] = image.isNull() ? "" : names[url];
  }
  node.set("image", names[url]);
  node.caption = url.fileName().toStdString();
  node.set("icon", names[url].empty() ? node.caption : "");
}

const QObject* attachment(const QObject* item, const char* type) {
  const auto found = std::ranges::find_if(
      item->children(), [type](const QObject* child) { return is_a(child, type); });
  return found != item->children().end() ? *found : nullptr;
}

QColor colour_of(const QObject* object) { return object->property("color").value<QColor>(); }

/// A style colours its controls by their state, which other properties tell.
std::string style_of(const QQuickItem* item) {
  std::string words;
  const QVariant usual = item->window() != nullptr ? item->window()->property("font") : QVariant();
  if (const QVariant font = item->property("font"); font.isValid()) {
    qt::add_font(words, font.value<QFont>(),
                 usual.isValid() ? usual.value<QFont>() : QGuiApplication::font());
  }
  const QQuickItem* ground = is_a(item, "QQuickControl") ? item_in(item, "background") : item;
  if (is_a(item, "QQuickText") && item->isEnabled()) {
    qt::add_brush(words, "colour", colour_of(item));
    ground = item->parentItem();
  }
  if (is_a(ground, "QQuickRectangle") && is_own(ground)) {
    qt::add_brush(words, "background", colour_of(ground));
  }
  return words;
}

void read_button(QQuickItem* button, Node& node) {
  const bool is_item = is_a(button, "QQuickMenuItem");
  const bool is_checkable = is_true(button, "checkable");
  const bool is_exclusive = is_true(button, "autoExclusive");
  const bool has_box = is_a(button, "QQuickCheckBox") || is_a(button, "QQuickCheckDelegate") ||
                       is_a(button, "QQuickSwitch") || is_a(button, "QQuickSwitchDelegate");
  node.role = menu_of(button) != nullptr        ? "menu"
              : is_a(button, "QQuickTabButton") ? "tab"
              : !is_checkable                   ? (is_item ? "menu item" : "button")
              : is_item      ? (is_exclusive ? "radio menu item" : "check menu item")
              : has_box      ? "check box"
              : is_exclusive ? "radio button"
                             : "toggle button";
  const QString text = text_in(button, "text");
  node.set("label", text.isEmpty() ? words_in(button) : qt::label_of(text));
  node.set("icon", QQmlProperty::read(button, "icon.name").toString().toStdString());
  if (QQmlProperty::read(button, "icon.name").toString().isEmpty()) {
    read_source(button, QQmlProperty::read(button, "icon.source").toUrl(), node);
  }
  node.set("shortcut", keys_of(object_in(button, "action")));
  if (button->property("checkState").toInt() == Qt::PartiallyChecked) {
    node.set("checked", "mixed");
  } else if (is_checkable) {
    node.flag(node.role == "tab" ? "selected" : "checked", is_true(button, "checked"));
  }
}

void read_text(QQuickItem* editor, Node& node) {
  const auto* rich = qobject_cast<QQuickTextDocument*>(object_in(editor, "textDocument"));
  node.role = rich != nullptr ? "text area" : "text field";
  node.set("text",
           (rich != nullptr ? rich->textDocument()->toPlainText() : text_in(editor, "displayText"))
               .toStdString());
  node.set("placeholder", text_in(editor, "placeholderText").toStdString());
  node.flag("editable", !is_true(editor, "readOnly"));
  if (rich != nullptr) {
    FormatList formats;
    qt::add_document(formats, *rich->textDocument());
    node.set("formats", formats.take());
    node.set("selection", text_in(editor, "selectedText").toStdString());
    node.set("cursor", text_in(editor, "cursorPosition").toStdString());
    node.flag("wraps", is_true(editor, "wrapMode"));
  }
}

void read_combo_box(QQuickItem* combo, Node& node) {
  node.role = "combo box";
  const int count = combo->property("count").toInt();
  std::string items;
  for (int row = 0; row < std::min(count, most_rows); ++row) {
    QString text;
    QMetaObject::invokeMethod(combo, "textAt", Q_RETURN_ARG(QString, text), Q_ARG(int, row));
    items += (row == 0 ? "" : "\n") + text.replace('\n', ' ').toStdString();
  }
  node.set("items", items);
  node.set("count", std::to_string(count));
  node.set("value",
           text_in(combo, is_true(combo, "editable") ? "editText" : "displayText").toStdString());
  node.flag("editable", is_true(combo, "editable"));
}

std::string number_in(const QObject* object, const char* property) {
  return QString::number(object->property(property).toDouble()).toStdString();
}

void read_range(const QQuickItem* item, const char* role, Node& node) {
  node.role = role;
  node.set("value", is_a(item, "QQuickRangeSlider")
                        ? number_in(object_in(item, "first"), "value") + " to " +
                              number_in(object_in(item, "second"), "value")
                        : number_in(item, "value"));
  node.set("range", number_in(item, "from") + " to " + number_in(item, "to"));
}

bool paints_itself(const QQuickItem* item) {
  const QMetaObject* type = item->metaObject();
  while (QByteArray(type->className()).contains("_QML")) {
    type = type->superClass();
  }
  return is_a(item, "QQuickPaintedItem") || is_a(item, "QQuickCanvasItem") ||
         is_a(item, "QQuickShape") ||
         (item->flags().testFlag(QQuickItem::ItemHasContents) &&
          !QByteArray(type->className()).startsWith("QQuick"));
}

bool read_control(QQuickItem* item, Node& node) {
  if (is_a(item, "QQuickAbstractButton")) {
    read_button(item, node);
  } else if (is_a(item, "QQuickText")) {
    node.role = "label";
    node.set("text", qt::plain(text_in(item, "text")));
    node.set("formats", qt::formats_of_markup(text_in(item, "text")));
  } else if (is_a(item, "QQuickTextInput") || is_a(item, "QQuickTextEdit")) {
    read_text(item, node);
  } else if (is_a(item, "QQuickComboBox")) {
    read_combo_box(item, node);
  } else if (is_a(item, "QQuickSpinBox")) {
    read_range(item, "spin box", node);
  } else if (is_a(item, "QQuickTumbler")) {
    node.role = "spin box";
    node.set("value", item_in(item, "currentItem") ? words_in(item_in(item, "currentItem")) : "");
  } else if (is_a(item, "QQuickSlider") || is_a(item, "QQuickRangeSlider") ||
             is_a(item, "QQuickDial")) {
    read_range(item, "slider", node);
  } else if (is_a(item, "QQuickProgressBar")) {
    read_range(item, "progress bar", node);
  } else if (is_a(item, "QQuickBusyIndicator") || is_a(item, "QQuickPageIndicator")) {
    node.role = "progress bar";
    node.set("value", (text_in(item, "running") + text_in(item, "currentIndex")).toStdString());
  } else if (is_view(item)) {
    read_view(item, node);
  }
  return !node.role.empty();
}

/// What is put together from rectangles, pictures and areas for the mouse.
void read_primitive(QQuickItem* item, Node& node) {
  const bool is_area =
      is_a(item, "QQuickMouseArea") && item->acceptedMouseButtons() != Qt::NoButton;
  if (paints_itself(item)) {
    node.role = "custom";
    node.set("pixels", pixels_of(item));
  } else if (is_area || attachment(item, "QQuickTapHandler") != nullptr) {
    const bool fills_parent =
        is_area && item->childItems().empty() && item->parentItem() != nullptr;
    const std::string label = words_in(fills_parent ? item->parentItem() : item);
    const bool is_small = std::min(item->width(), item->height()) <= largest_plain_button;
    node.role = is_small ? "button" : "canvas";
    node.set("label", is_small ? label : "");
  } else if (is_a(item, "QQuickImageBase") && is_own(item)) {
    node.role = "image";
    read_source(item, item->property("source").toUrl(), node);
  } else if (is_a(item, "QQuickRectangle") && is_own(item) && item->childItems().empty() &&
             !node.id.empty()) {
    node.role = "image";
  } else if (is_a(item, "QQuickMenuBar")) {
    node.role = "menu bar";
  } else if (is_a(item, "QQuickToolBar")) {
    node.role = "tool bar";
  } else if (is_a(item, "QQuickGroupBox")) {
    node.role = "group";
    node.caption = text_in(item, "title").toStdString();
  }
}

} // namespace

bool read_item(QQuickItem* item, Node& node) {
  const bool is_control = read_control(item, node);
  if (!is_control) {
    read_primitive(item, node);
  }
  if (!node.role.empty()) {
    node.set("tooltip", text_in(attachment(item, "QQuickToolTipAttached"), "text").toStdString());
    node.set("style", is_a(item, "QQuickMenuItem") ? "" : style_of(item));
  }
  if (is_a(item, "QQuickAbstractButton") && text_in(item, "text").isEmpty()) {
    node.set("name", text_in(attachment(item, "QQuickAccessibleAttached"), "name").toStdString());
  }
  return !is_control;
}

QObject* menu_of(const QQuickItem* item) {
  return is_a(item, "QQuickMenuBarItem") ? object_in(item, "menu")
         : is_a(item, "QQuickMenuItem")  ? object_in(item, "subMenu")
                                         : nullptr;
}

std::string keys_of(const QObject* object) {
  if (object == nullptr) {
    return {};
  }
  QVariant keys = object->property(is_a(object, "QQuickShortcut") ? "sequence" : "shortcut");
  if (const QVariantList several = object->property("sequences").toList(); !several.empty()) {
    keys = several.front();
  }
  const QKeySequence sequence =
      keys.userType() == QMetaType::Int
          ? QKeySequence(static_cast<QKeySequence::StandardKey>(keys.toInt()))
          : QKeySequence(keys.toString());
  return sequence.toString().replace("Return", "Enter").toStdString();
}

void forget_window_pictures() { window_pictures().clear(); }

} // namespace guidart::agent::quick
