#include "qt/qt_properties.h"

#include "qt/qt_objects.h"
#include "qt/qt_pixels.h"
#include "qt/qt_rows.h"
#include "qt/qt_styles.h"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QActionGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QGroupBox>
#include <QLCDNumber>
#include <QLabel>
#include <QLineEdit>
#include <QMdiSubWindow>
#include <QMenu>
#include <QMenuBar>
#include <QMetaProperty>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QRadioButton>
#include <QSlider>
#include <QStatusBar>
#include <QTextDocumentFragment>
#include <QTextEdit>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>

namespace guidart::agent::qt {
namespace {

void read_combo_box(const QComboBox* combo, Node& node) {
  node.role = "combo box";
  node.set("value", combo->currentText().toStdString());
  std::string items;
  for (int row = 0; row < std::min(combo->count(), most_rows); ++row) {
    items += (row == 0 ? "" : "\n") + combo->itemText(row).replace('\n', ' ').toStdString();
  }
  node.set("items", items);
  node.set("count", std::to_string(combo->count()));
  node.flag("editable", combo->isEditable());
}

void read_button(const QAbstractButton* button, Node& node) {
  const auto* tool = qobject_cast<const QToolButton*>(button);
  const auto* push = qobject_cast<const QPushButton*>(button);
  const bool opens_menu = (push != nullptr && push->menu() != nullptr) ||
                          (tool != nullptr && tool->popupMode() == QToolButton::InstantPopup &&
                           (tool->menu() != nullptr || (tool->defaultAction() != nullptr &&
                                                        tool->defaultAction()->menu() != nullptr)));
  node.role = opens_menu                                             ? "menu button"
              : qobject_cast<const QRadioButton*>(button) != nullptr ? "radio button"
              : qobject_cast<const QCheckBox*>(button) != nullptr    ? "check box"
              : button->isCheckable()                                ? "toggle button"
                                                                     : "button";
  if (tool != nullptr && tool->defaultAction() != nullptr && node.id.empty()) {
    node.id = tool->defaultAction()->objectName().toStdString();
  }
  node.set("label", label_of(button->text()));
  read_icon(button->icon(), node);
  node.set("display", tool != nullptr ? display_of(tool) : "");
  const auto* check = qobject_cast<const QCheckBox*>(button);
  if (check != nullptr && check->checkState() == Qt::PartiallyChecked) {
    node.set("checked", "mixed");
  } else if (button->isCheckable()) {
    node.flag("checked", button->isChecked());
  }
}

template <typename Editor> void read_text_area(const Editor* editor, Node& node) {
  node.role = "text area";
  node.set("text", editor->toPlainText().toStdString());
  node.set("selection", editor->textCursor().selection().toPlainText().toStdString());
  node.set("cursor", std::to_string(editor->textCursor().position()));
  node.set("placeholder", editor->placeholderText().toStdString());
  node.flag("editable", !editor->isReadOnly());
  node.flag("wraps", editor->lineWrapMode() != Editor::NoWrap);
  node.set("font", editor->document()->defaultFont().toString().toStdString());
  node.set("formats", formats_of(editor));
  node.set("display", display_of(editor));
  node.set("pixels", gutter_of(editor));
}

void read_text_field(const QLineEdit* field, Node& node) {
  node.role = "text field";
  node.set("text", field->displayText().toStdString());
  node.set("placeholder", field->placeholderText().toStdString());
  node.flag("editable", !field->isReadOnly());
}

template <typename Ranged> void read_range(const Ranged* ranged, const char* role, Node& node) {
  node.role = role;
  node.set("value", std::to_string(ranged->value()));
  node.set("range", std::to_string(ranged->minimum()) + " to " + std::to_string(ranged->maximum()));
}

/// The properties that an application's own class adds to Qt's.
void read_declared(const QWidget* widget, Node& node) {
  const QMetaObject* base = widget->metaObject();
  while (!is_qt_class(base)) {
    base = base->superClass();
  }
  std::string values;
  for (int i = base->propertyCount(); i < widget->metaObject()->propertyCount(); ++i) {
    const QMetaProperty property = widget->metaObject()->property(i);
    if (const QString value = property.read(widget).toString(); !value.isEmpty()) {
      values += (values.empty() ? "" : "\n") + (property.name() + ("=" + value.toStdString()));
    }
  }
  node.set("declared", values);
}

bool read_control(QWidget* widget, Node& node) {
  if (auto* button = qobject_cast<QAbstractButton*>(widget)) {
    read_button(button, node);
  } else if (auto* label = qobject_cast<QLabel*>(widget)) {
    node.role = "label";
    node.set("text", label->buddy() != nullptr              ? label_of(label->text())
                     : label->textFormat() == Qt::PlainText ? label->text().toStdString()
                                                            : plain(label->text()));
    node.set("formats", formats_of(label));
    node.set("image", image_of(label));
  } else if (auto* field = qobject_cast<QLineEdit*>(widget)) {
    read_text_field(field, node);
  } else if (auto* editor = qobject_cast<QPlainTextEdit*>(widget)) {
    read_text_area(editor, node);
  } else if (auto* rich_editor = qobject_cast<QTextEdit*>(widget)) {
    read_text_area(rich_editor, node);
  } else if (auto* combo = qobject_cast<QComboBox*>(widget)) {
    read_combo_box(combo, node);
  } else if (auto* spin = qobject_cast<QAbstractSpinBox*>(widget)) {
    node.role = "spin box";
    node.set("value", spin->text().toStdString());
    node.set("range",
             (spin->property("minimum").toString() + " to " + spin->property("maximum").toString())
                 .toStdString());
  } else if (auto* slider = qobject_cast<QAbstractSlider*>(widget)) {
    read_range(slider, "slider", node);
  } else if (auto* progress = qobject_cast<QProgressBar*>(widget)) {
    read_range(progress, "progress bar", node);
  } else if (auto* view = qobject_cast<QAbstractItemView*>(widget)) {
    read_item_view(view, node);
  } else if (auto* display = qobject_cast<QLCDNumber*>(widget)) {
    node.role = "label";
    node.set("text", QString::number(display->value()).toStdString());
  }
  return !node.role.empty();
}

void read_container(QWidget* widget, Node& node) {
  if (auto* group = qobject_cast<QGroupBox*>(widget)) {
    node.role = "group";
    node.set("label", label_of(group->title()));
    if (group->isCheckable()) {
      node.flag("checked", group->isChecked());
    }
  } else if (auto* status = qobject_cast<QStatusBar*>(widget)) {
    node.role = "status bar";
    node.set("text", status->currentMessage().toStdString());
  } else if (qobject_cast<QMenuBar*>(widget) != nullptr) {
    node.role = "menu bar";
  } else if (qobject_cast<QToolBar*>(widget) != nullptr) {
    node.role = "tool bar";
  } else if (qobject_cast<QDockWidget*>(widget) != nullptr ||
             qobject_cast<QMdiSubWindow*>(widget) != nullptr) {
    node.role = "group";
    node.set("label", label_of(widget->windowTitle()));
  } else if (!is_qt_class(widget->metaObject()) && widget->layout() == nullptr &&
             !widget->inherits("QTabWidget") && !widget->inherits("QSplitter")) {
    node.role = "custom";
  }
}

} // namespace

bool read_widget(QWidget* widget, Node& node) {
  const bool is_control = read_control(widget, node);
  if (!is_control) {
    read_container(widget, node);
  }
  if (node.role.empty()) {
    return true;
  }
  read_declared(widget, node);
  node.set("style", style_of(widget));
  // What has a text is known by that. Its pixels would also show the focus and the pointer.
  const auto is_text = [](const auto& property) {
    return property.first == "label" || property.first == "text";
  };
  if (node.role == "custom" ||
      (is_control && !widget->inherits("QAbstractScrollArea") && !widget->inherits("QLineEdit") &&
       std::ranges::none_of(node.properties, is_text))) {
    node.set("pixels", pixels_of(widget));
  }
  node.set("name", widget->accessibleName().toStdString());
  node.set("description", widget->accessibleDescription().toStdString());
  node.set("tooltip", plain(widget->toolTip()));
  return !is_control;
}

void read_menu_item(const QAction* action, Node& node) {
  const bool exclusive = action->actionGroup() != nullptr && action->actionGroup()->isExclusive();
  node.role = action->menu() != nullptr ? "menu"
              : !action->isCheckable()  ? "menu item"
              : exclusive               ? "radio menu item"
                                        : "check menu item";
  node.type = "QAction";
  node.id = action->objectName().toStdString();
  node.set("label", label_of(action->text()));
  read_icon(action->icon(), node);
  node.set("display", display_of(action));
  node.set("shortcut", action->shortcut().toString().toStdString());
  if (action->isCheckable()) {
    node.flag("checked", action->isChecked());
  }
}

} // namespace guidart::agent::qt
