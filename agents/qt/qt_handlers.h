#pragma once

class QWidget;

namespace guidart::agent::qt {

enum class Handler { paint, context_menu, mouse_press, double_click };

/// Whether the class of `widget` has its own function for this kind of event in place of Qt's.
bool has_own(const QWidget* widget, Handler handler);

} // namespace guidart::agent::qt
