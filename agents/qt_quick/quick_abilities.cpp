#include "qt_quick/quick_abilities.h"

#include "qt_quick/quick_properties.h"
#include "qt_quick/quick_rows.h"
#include "qt_quick/quick_tree.h"

#include <QMetaMethod>
#include <QRegularExpression>
#include <set>

namespace guidart::agent::quick {
namespace {

/// The function that says so is protected.
struct Signals : QObject {
  static bool are_heard(const QObject* sender, const QByteArray& name) {
    for (int i = 0; i < sender->metaObject()->methodCount(); ++i) {
      const QMetaMethod method = sender->metaObject()->method(i);
      if (method.methodType() == QMetaMethod::Signal && method.name() == name &&
          (sender->*&Signals::isSignalConnected)(method)) {
        return true;
      }
    }
    return false;
  }
};

Ability ability_of_chooser(const QObject* chooser, Handle handle) {
  static const QRegularExpression pattern(R"(\*(?:\.\w+)+)");
  std::string patterns;
  for (auto match = pattern.globalMatch(chooser->property("nameFilters").toStringList().join(' '));
       match.hasNext();) {
    patterns += match.next().captured().toStdString() + " ";
  }
  const bool saves = text_in(dialog_button(chooser, accept_role), "text").contains("Save");
  return {handle,
          is_a(chooser, "QQuickFolderDialogImpl") ? "folder"
          : saves                                 ? "save"
                                                  : "open",
          patterns};
}

void add_shortcuts(QQuickWindow* window, const std::set<const QObject*>& commands, Handle handle,
                   std::vector<Ability>& list) {
  std::map<std::string, bool> found;
  const QObject* root = window->contentItem()->childItems().value(0);
  for (const QObject* owner : std::array<const QObject*, 2>{window, root}) {
    for (const QObject* object :
         owner != nullptr ? owner->findChildren<QObject*>() : QObjectList()) {
      if ((is_a(object, "QQuickShortcut") || is_a(object, "QQuickAction")) &&
          is_true(object, "enabled")) {
        found[keys_of(object)] |= commands.contains(object);
      }
    }
  }
  found.erase("");
  for (const auto& [keys, has_command] : found) {
    list.push_back({handle, has_command ? "shortcut" : "own-shortcut", keys});
  }
}

void add_mouse(const Target& target, Handle handle, std::vector<Ability>& list) {
  QQuickItem* item = target.item;
  const bool is_surface = target.role == "custom" || target.role == "canvas";
  if (is_view(item) || is_surface ||
      (is_a(item, "QQuickMouseArea") && item->acceptedMouseButtons().testFlag(Qt::RightButton))) {
    list.push_back({handle, "right-click"});
  }
  if (is_view(item) || is_surface || Signals::are_heard(item, "doubleClicked")) {
    list.push_back({handle, "double-click"});
  }
  if (const QSize size = shown_area(item).size();
      is_surface && !size.isEmpty() && item->acceptedMouseButtons() != Qt::NoButton) {
    list.push_back(
        {handle, "point", std::to_string(size.width()) + "," + std::to_string(size.height())});
  }
}

void add_keys(const Target& target, Handle handle, std::vector<Ability>& list) {
  const bool is_text = target.role.starts_with("text ");
  if (is_text || is_true(target.item, "editable")) {
    list.push_back({handle, "fill"});
  }
  if (is_text) {
    list.push_back({handle, "select-all"});
  }
  if (is_text || target.item->activeFocusOnTab() || target.item->hasFocus()) {
    list.push_back({handle, "keys"});
  }
}

} // namespace

std::vector<Ability> list_abilities(const Targets& targets) {
  std::set<const QObject*> commands;
  for (const auto& [handle, target] : targets) {
    commands.insert(is_a(target.item, "QQuickAbstractButton") ? object_in(target.item, "action")
                                                              : nullptr);
  }
  std::vector<Ability> list;
  for (const auto& [handle, target] : targets) {
    QQuickWindow* window = target.item != nullptr ? target.item->window() : nullptr;
    if (window == nullptr || !window->isVisible() ||
        target.role.find("menu") != std::string::npos || target.role == "tab" ||
        target.role == "popup") {
      continue;
    }
    if (is_stock_chooser(popup_of(target.item))) {
      list.push_back(ability_of_chooser(popup_of(target.item), handle));
    } else if (!target.is_window()) {
      add_mouse(target, handle, list);
      add_keys(target, handle, list);
    } else {
      list.push_back({handle, "keys"});
      if (popup_of(target.item) == nullptr) {
        add_shortcuts(window, commands, handle, list);
      }
    }
  }
  return list;
}

} // namespace guidart::agent::quick
