#include "qt/qt_styles.h"

#include "loop/album.h"
#include "loop/format_list.h"
#include "qt/qt_pixels.h"
#include "qt_gui/qt_words.h"

#include <QAction>
#include <QIcon>
#include <QLabel>
#include <QModelIndex>
#include <QPlainTextEdit>
#include <QTextBlock>
#include <QTextEdit>
#include <QToolButton>

namespace guidart::agent::qt {
namespace {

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

template <typename Editor> std::string display_of_editor(const Editor* editor) {
  constexpr double usual_tabs = 80;
  std::string words;
  if (editor->tabStopDistance() != usual_tabs) {
    const double space = QFontMetricsF(editor->document()->defaultFont()).horizontalAdvance(' ');
    add_word(words, tabs_in_spaces(editor->tabStopDistance(), space));
  }
  add_word(words, "wraps within words", editor->wordWrapMode() == QTextOption::WrapAnywhere);
  add_word(words, "overwrites", editor->overwriteMode());
  add_word(words, "no caret", editor->cursorWidth() == 0);
  return words;
}

} // namespace

std::string display_of(const QTextEdit* editor) { return display_of_editor(editor); }

std::string display_of(const QPlainTextEdit* editor) { return display_of_editor(editor); }

std::string display_of(const QToolButton* button) {
  switch (button->toolButtonStyle()) {
  case Qt::ToolButtonTextOnly:
    return "text only";
  case Qt::ToolButtonTextBesideIcon:
    return "text beside the icon";
  case Qt::ToolButtonTextUnderIcon:
    return "text under the icon";
  default:
    return {};
  }
}

std::string display_of(const QAction* action) {
  std::string words;
  add_font(words, action->font().resolve(QFont()), QFont());
  return words;
}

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
  return label->textFormat() == Qt::PlainText ? "" : formats_of_markup(label->text());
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
