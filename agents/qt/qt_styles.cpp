#include "qt/qt_styles.h"

#include "loop/album.h"
#include "loop/format_list.h"
#include "qt/qt_pixels.h"

#include <QIcon>
#include <QLabel>
#include <QModelIndex>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QTextEdit>
#include <QTextList>

namespace guidart::agent::qt {
namespace {

constexpr int most_blocks = 1000;

std::string size_of(const QFont& font) {
  return font.pixelSize() > 0 ? std::to_string(font.pixelSize()) + " px"
                              : QString::number(font.pointSizeF()).toStdString() + " pt";
}

void add_font(std::string& words, const QFont& font, const QFont& usual) {
  if (font == usual) {
    return;
  }
  add_word(words, font.family().toStdString(), font.family() != usual.family());
  add_word(words, size_of(font), size_of(font) != size_of(usual));
  add_word(words, font.bold() ? "bold" : "not bold", font.bold() != usual.bold());
  add_word(words, font.italic() ? "italic" : "upright", font.italic() != usual.italic());
  add_word(words, "underlined", font.underline());
  add_word(words, "struck out", font.strikeOut());
}

void add_brush(std::string& words, const char* what, const QBrush& brush) {
  if (brush.style() != Qt::NoBrush && brush.color().alpha() > 0) {
    add_word(words, what + (" " + colour_name(brush.color().rgb())));
  }
}

std::string words_for(const QTextCharFormat& format, const QFont& usual) {
  std::string words;
  if (format.propertyCount() == 0) {
    return words;
  }
  add_font(words, format.font().resolve(usual), usual);
  const int steps = format.intProperty(QTextFormat::FontSizeAdjustment);
  add_word(words, "size step " + std::to_string(steps), steps != 0);
  add_word(words, "marked", format.underlineStyle() > QTextCharFormat::SingleUnderline);
  add_word(words, "superscript", format.verticalAlignment() == QTextCharFormat::AlignSuperScript);
  add_word(words, "subscript", format.verticalAlignment() == QTextCharFormat::AlignSubScript);
  add_brush(words, "colour", format.foreground());
  add_brush(words, "background", format.background());
  add_word(words, "link to " + format.anchorHref().toStdString(), !format.anchorHref().isEmpty());
  if (format.isImageFormat()) {
    add_word(words, "image " + format.toImageFormat().name().section('/', -1).toStdString());
  }
  return words;
}

std::string words_for(const QTextBlock& block) {
  const QTextBlockFormat format = block.blockFormat();
  std::string words;
  if (format.propertyCount() == 0) {
    return words;
  }
  add_word(words, "centred", format.alignment().testFlag(Qt::AlignHCenter));
  add_word(words, "right", format.alignment().testFlag(Qt::AlignRight));
  add_word(words, "justified", format.alignment().testFlag(Qt::AlignJustify));
  add_word(words, "indent " + std::to_string(format.indent()), format.indent() != 0);
  add_word(words, "heading " + std::to_string(format.headingLevel()), format.headingLevel() != 0);
  add_word(words, "task " + std::to_string(static_cast<int>(format.marker())),
           format.marker() != QTextBlockFormat::MarkerType::NoMarker);
  add_brush(words, "background", format.background());
  if (const QTextList* list = block.textList()) {
    add_word(words, "list of style " + std::to_string(-list->format().style()) + " at depth " +
                        std::to_string(list->format().indent()));
  }
  return words;
}

void add_document(FormatList& formats, const QTextDocument& document) {
  const QFont usual = document.defaultFont();
  int line = 0;
  for (QTextBlock block = document.begin();
       block.isValid() && line < most_blocks && !formats.is_full(); block = block.next(), ++line) {
    formats.add("line " + std::to_string(line + 1), words_for(block));
    for (auto part = block.begin(); !part.atEnd(); ++part) {
      const QTextFragment fragment = part.fragment();
      formats.add_text(line, fragment.text().toStdString(),
                       words_for(fragment.charFormat(), usual));
    }
    // A syntax highlighter keeps its colours apart from the text's own.
    for (const QTextLayout::FormatRange& range : block.layout()->formats()) {
      formats.add_text(line, block.text().mid(range.start, range.length).toStdString(),
                       words_for(range.format, usual));
    }
  }
}

template <typename Editor> std::string formats_of_editor(const Editor* editor) {
  FormatList formats;
  const QFont usual = editor->document()->defaultFont();
  add_document(formats, *editor->document());
  for (const QTextEdit::ExtraSelection& mark : editor->extraSelections()) {
    formats.add_text(mark.cursor.blockNumber(), mark.cursor.selectedText().toStdString(),
                     words_for(mark.format, usual));
  }
  formats.add("at the cursor", words_for(editor->currentCharFormat(), usual));
  return formats.take();
}

} // namespace

std::string style_of(const QWidget* widget) {
  const QWidget* window =
      (widget->isWindow() && widget->parentWidget() != nullptr ? widget->parentWidget() : widget)
          ->window();
  std::string words;
  if (widget == window) {
    words = window->font().family().toStdString() + ", " + size_of(window->font());
    add_word(words, "bold", window->font().bold());
  } else {
    add_font(words, widget->font(), window->font());
  }
  const QPalette& palette = widget->palette();
  if (widget != window && palette.isCopyOf(window->palette())) {
    return words;
  }
  // Fields and views paint their inside with another pair of the palette's colours.
  const bool has_inside = widget->inherits("QAbstractScrollArea") ||
                          widget->inherits("QLineEdit") || widget->inherits("QAbstractSpinBox");
  for (const auto& [what, role] :
       {std::pair("colour", has_inside ? QPalette::Text : widget->foregroundRole()),
        {"background", has_inside ? QPalette::Base : widget->backgroundRole()}}) {
    const QBrush& brush = palette.brush(QPalette::Active, role);
    if (widget == window || brush.color() != window->palette().color(QPalette::Active, role)) {
      add_brush(words, what, brush);
    }
  }
  return words;
}

std::string formats_of(const QTextEdit* editor) { return formats_of_editor(editor); }

std::string formats_of(const QPlainTextEdit* editor) { return formats_of_editor(editor); }

std::string formats_of(const QLabel* label) {
  const QString text = label->text();
  if (label->textFormat() == Qt::PlainText || !Qt::mightBeRichText(text)) {
    return {};
  }
  static auto& parsed = *new QHash<QString, std::string>;
  if (!parsed.contains(text)) {
    QTextDocument document;
    document.setHtml(text);
    FormatList formats;
    add_document(formats, document);
    parsed.insert(text, formats.take());
  }
  return parsed.value(text);
}

std::string look_of(const QModelIndex& cell, const QFont& usual) {
  std::string words;
  if (const QVariant font = cell.data(Qt::FontRole); font.isValid()) {
    add_font(words, font.value<QFont>().resolve(usual), usual);
  }
  add_brush(words, "colour", cell.data(Qt::ForegroundRole).value<QBrush>());
  add_brush(words, "background", cell.data(Qt::BackgroundRole).value<QBrush>());
  const QVariant decoration = cell.data(Qt::DecorationRole);
  if (decoration.userType() == QMetaType::QColor) {
    add_brush(words, "swatch", decoration.value<QColor>());
  } else if (decoration.isValid()) {
    const auto icon = decoration.value<QIcon>();
    const std::string name = decoration.userType() == QMetaType::QPixmap
                                 ? image_of(decoration.value<QPixmap>())
                             : icon.name().isEmpty() ? image_of(icon)
                                                     : icon.name().toStdString();
    add_word(words, "icon " + name, !name.empty());
  }
  return words;
}

} // namespace guidart::agent::qt
