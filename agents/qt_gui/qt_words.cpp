#include "qt_gui/qt_words.h"

#include "loop/album.h"

#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QTextList>

namespace guidart::agent::qt {
namespace {

constexpr int most_blocks = 1000;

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

} // namespace

std::string plain(const QString& text) {
  if (!Qt::mightBeRichText(text)) {
    return text.toStdString();
  }
  // Parsing is slow, and most texts are asked for again after every step.
  static auto& parsed = *new QHash<QString, std::string>;
  if (!parsed.contains(text)) {
    parsed.insert(text,
                  QTextDocumentFragment::fromHtml(text).toPlainText().trimmed().toStdString());
  }
  return parsed.value(text);
}

std::string label_of(const QString& text) {
  const std::string marked = plain(text);
  std::string label;
  for (std::size_t i = 0; i < marked.size() && marked[i] != '\t'; ++i) {
    i += marked[i] == '&' && i + 1 < marked.size() ? 1 : 0;
    label.push_back(marked[i]);
  }
  return label;
}

std::string size_of(const QFont& font) {
  return font.pixelSize() > 0 ? std::to_string(font.pixelSize()) + " px"
                              : QString::number(font.pointSizeF()).toStdString() + " pt";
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

std::string formats_of_markup(const QString& text) {
  if (!Qt::mightBeRichText(text)) {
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

} // namespace guidart::agent::qt
