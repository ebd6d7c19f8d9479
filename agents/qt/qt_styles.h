#pragma once

#include <QtGlobal>
#include <string>

class QFont;
class QAction;
class QLabel;
class QModelIndex;
class QPlainTextEdit;
class QTextEdit;
class QToolButton;
class QWidget;

/// Fonts and colours, in words.
namespace guidart::agent::qt {

/// How it differs from its window, or a dialog from the window that it belongs to. Only a window
/// of its own has all, so that a change to the whole application shows once.
std::string style_of(const QWidget* widget);

/// The `formats` property.
std::string formats_of(const QTextEdit* editor);
std::string formats_of(const QPlainTextEdit* editor);
std::string formats_of(const QLabel* label);

/// How a cell differs from a plain one in the font `usual`.
std::string look_of(const QModelIndex& cell, const QFont& usual);

/// How it shows its content, where that is not Qt's usual way.
std::string display_of(const QTextEdit* editor);
std::string display_of(const QPlainTextEdit* editor);
std::string display_of(const QToolButton* button);
std::string display_of(const QAction* action);

} // namespace guidart::agent::qt
