#include "qt/qt_abilities.h"

#include "qt/qt_choosers.h"
#include "qt/qt_handlers.h"
#include "qt/qt_pixels.h"
#include "qt/qt_rows.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QShortcut>
#include <set>

namespace guidart::agent::qt {
namespace {

class AbilityList {
public:
  explicit AbilityList(const Targets& targets) : targets_(targets) {
    for (const auto& [handle, target] : targets) {
      commands_.insert(target.action);
    }
  }

  std::vector<Ability> list() {
    for (const auto& [handle, target] : targets_) {
      QWidget* widget = target.widget;
      if (widget == nullptr || target.action != nullptr || target.is_arrow ||
          !widget->window()->isVisible() || widget->window()->windowType() == Qt::Popup) {
        continue;
      }
      handle_ = handle;
      if (const QWidget* window = widget->window(); is_stock_chooser(window)) {
        if (const auto ability = ability_of_chooser(widget, handle)) {
          list_.push_back(*ability);
        }
      } else if (window->inherits("QFontDialog") || window->inherits("QColorDialog")) {
        continue; // Their fields are Qt's to check.
      } else if (widget->isWindow() && handle == handle_of(serial_of(widget))) {
        add("keys");
        add_shortcuts(widget);
        add_mouse({widget});
      } else if (target.tab <= 0) {
        add_mouse(target);
        add_keys(target);
      }
    }
    return std::move(list_);
  }

private:
  void add(const char* kind, std::string text = {}) {
    list_.push_back({handle_, kind, std::move(text)});
  }

  void add_mouse(const Target& target) {
    QWidget* widget = target.widget;
    const auto* view = qobject_cast<QAbstractItemView*>(widget);
    const bool takes_presses =
        target.is_painted || (!widget->isWindow() && has_own(widget, Handler::mouse_press));
    const Qt::ContextMenuPolicy policy = widget->contextMenuPolicy();
    if (policy == Qt::CustomContextMenu || policy == Qt::ActionsContextMenu || takes_presses ||
        view != nullptr || has_own(widget, Handler::context_menu)) {
      add("right-click");
    }
    if (target.is_painted || view != nullptr || target.tab == 0 ||
        has_own(widget, Handler::double_click)) {
      add("double-click");
    }
    if (const QSize size = surface_of(widget)->visibleRegion().boundingRect().size();
        !size.isEmpty() &&
        (target.is_painted ? paints_itself(widget) || has_own(widget, Handler::mouse_press)
                           : takes_presses && widget->inherits("QLabel"))) {
      add("point", std::to_string(size.width()) + "," + std::to_string(size.height()));
    }
    if (view != nullptr) {
      add_row_abilities(view, handle_, list_);
    }
  }

  void add_keys(const Target& target) {
    QWidget* widget = target.widget;
    const auto* combo = qobject_cast<QComboBox*>(widget);
    const bool is_text = widget->inherits("QLineEdit") || widget->inherits("QTextEdit") ||
                         widget->inherits("QPlainTextEdit");
    if (is_text || widget->inherits("QAbstractSpinBox") ||
        (combo != nullptr && combo->isEditable())) {
      add("fill");
    }
    if (is_text) {
      add("select-all");
    }
    if (widget->focusPolicy() != Qt::NoFocus && target.tab < 0) {
      add("keys");
    }
    for (const auto& [keys, has_command] : shortcuts_on(widget, true)) {
      add(has_command ? "shortcut" : "own-shortcut", keys);
    }
  }

  /// The enabled ones, with whether a menu item or a button does the same. The `local` ones work
  /// only while `holder` has the focus.
  [[nodiscard]] std::map<std::string, bool> shortcuts_on(const QWidget* holder, bool local) const {
    std::map<std::string, bool> found;
    const auto note = [&](const QKeySequence& keys, Qt::ShortcutContext context, bool has_command) {
      const bool is_local = !holder->isWindow() && (context == Qt::WidgetShortcut ||
                                                    context == Qt::WidgetWithChildrenShortcut);
      // The number pad's Enter only ever repeats the other.
      if (!keys.isEmpty() && is_local == local) {
        found[keys.toString().replace("Return", "Enter").toStdString()] |= has_command;
      }
    };
    const auto* button = qobject_cast<const QAbstractButton*>(holder);
    if (button != nullptr && button->shortcut() != QKeySequence::mnemonic(button->text())) {
      note(button->shortcut(), Qt::WindowShortcut, true);
    }
    for (const QAction* action : holder->actions()) {
      for (const QKeySequence& keys :
           action->isEnabled() ? action->shortcuts() : QList<QKeySequence>()) {
        note(keys, action->shortcutContext(),
             commands_.contains(action) || button != nullptr || holder->inherits("QToolBar"));
      }
    }
    for (const auto* shortcut :
         holder->findChildren<QShortcut*>(QString(), Qt::FindDirectChildrenOnly)) {
      if (shortcut->isEnabled()) {
        note(shortcut->key(), shortcut->context(), button != nullptr);
      }
    }
    return found;
  }

  void add_shortcuts(const QWidget* window) {
    std::set<const QWidget*> holders{window};
    for (const auto* inner : window->findChildren<QWidget*>()) {
      if (inner->window() == window && inner->isVisible() && inner->isEnabled()) {
        holders.insert(inner);
      }
    }
    for (const auto& [handle, target] : targets_) {
      if (target.action != nullptr && target.widget != nullptr &&
          belongs_to(target.widget, window)) {
        holders.insert(target.widget);
      }
    }
    std::map<std::string, bool> shortcuts;
    for (const QWidget* holder : holders) {
      for (const auto& [keys, has_command] : shortcuts_on(holder, false)) {
        shortcuts[keys] |= has_command;
      }
    }
    for (const auto& [keys, has_command] : shortcuts) {
      add(has_command ? "shortcut" : "own-shortcut", keys);
    }
  }

  /// A menu with no parent is taken to be a main window's.
  static bool belongs_to(const QWidget* menu, const QWidget* window) {
    while (menu != nullptr && menu->inherits("QMenu")) {
      menu = menu->parentWidget();
    }
    return menu != nullptr ? menu->window() == window : !window->inherits("QDialog");
  }

  const Targets& targets_;
  std::set<const QAction*> commands_;
  Handle handle_ = 0;
  std::vector<Ability> list_;
};

} // namespace

std::vector<Ability> list_abilities(const Targets& targets) { return AbilityList(targets).list(); }

} // namespace guidart::agent::qt
