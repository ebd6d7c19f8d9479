#pragma once

#include "qt/qt_objects.h"

/// The dialogs of Qt and of KDE for choosing files and printers. They show the machine's own, which
/// are not the application's state.
namespace guidart::agent::qt {

bool is_stock_chooser(const QWidget* window);

/// The `chooser` property. Empty unless `window` is Qt's own file chooser, and shows.
std::string request_of(const QWidget* window);
/// The widgets that the application has put into such a chooser.
std::vector<QWidget*> additions_to(const QWidget* window);

/// Nothing unless it chooses files.
std::optional<Ability> ability_of_chooser(const QWidget* window, Handle handle);

/// For an `open` or a `save`.
Gesture plan_file_choice(const QPointer<QWidget>& window, const Input& input);

} // namespace guidart::agent::qt
