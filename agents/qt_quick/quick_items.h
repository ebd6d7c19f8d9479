#pragma once

#include "loop/toolkit.h"
#include "qt_gui/qt_events.h"

#include <QPointer>
#include <QQuickItem>
#include <QQuickWindow>
#include <optional>
#include <unordered_map>

/// Qt Quick's classes have no public headers, so they are known by their names and properties.
namespace guidart::agent::quick {

/// What a handle stands for.
struct Target {
  /// Of a window, its root.
  QPointer<QQuickItem> item;
  std::string role;
  /// For a page of a swipe view that has no tabs, its number. The item is the view.
  int page = -1;

  [[nodiscard]] bool is_window() const {
    return role == "window" || role == "dialog" || role == "popup";
  }
};
using Targets = std::unordered_map<Handle, Target>;

/// False for null.
bool is_a(const QObject* object, const char* type);
QObject* object_in(const QObject* object, const char* property);
QQuickItem* item_in(const QObject* object, const char* property);
QString text_in(const QObject* object, const char* property);
bool is_true(const QObject* object, const char* property);
/// Calls a method such as `itemAt`.
QQuickItem* item_at(QObject* container, int index, const char* method = "itemAt");

/// Whether the application's own QML has made it, and not a style's.
bool is_own(const QObject* object);
/// The visible texts in and under `item`, with spaces between them.
std::string words_in(const QQuickItem* item);

/// The popup that `item` is the root of, or null.
QObject* popup_of(const QQuickItem* item);
/// The window that gets the input for `window`: another one where Quick lies within a widget.
QWindow* host_of(QQuickWindow* window, QPoint* offset = nullptr);

/// The part that is not clipped away, in the window's coordinates.
QRect shown_area(const QQuickItem* item);
/// A point in the window where a click reaches `item`. Popups that lie over it do not count.
std::optional<QPoint> exposed_point(QQuickItem* item);
void scroll_into_view(QQuickItem* item);

} // namespace guidart::agent::quick
