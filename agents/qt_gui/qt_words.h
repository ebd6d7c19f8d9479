#pragma once

#include "loop/format_list.h"

#include <QBrush>
#include <QFont>
#include <QTextDocument>
#include <QTextFormat>

/// Texts, fonts and colours, in words.
namespace guidart::agent::qt {

/// Rich text as a user reads it. Plain text is returned as it is.
std::string plain(const QString& text);

/// A command's text without its mnemonic marks and its shortcut.
std::string label_of(const QString& text);

std::string size_of(const QFont& font);
/// How text in `format` differs from plain text in the font `usual`.
std::string words_for(const QTextCharFormat& format, const QFont& usual);

/// These add to a list of words. Of a font, how it differs from `usual`.
void add_font(std::string& words, const QFont& font, const QFont& usual);
void add_brush(std::string& words, const char* what, const QBrush& brush);

void add_document(FormatList& formats, const QTextDocument& document);
/// The `formats` property of a text that may be HTML.
std::string formats_of_markup(const QString& text);

} // namespace guidart::agent::qt
