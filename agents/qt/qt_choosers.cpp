#include "qt/qt_choosers.h"

#include "loop/chosen_file.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QRegularExpression>

namespace guidart::agent::qt {
namespace {

/// Applications put KDE's chooser into a dialog of their own, at times within one container.
QWidget* kde_chooser_in(const QWidget* window, int levels = 2) {
  for (QObject* child : window->children()) {
    if (auto* widget = qobject_cast<QWidget*>(child); widget != nullptr && !widget->isWindow()) {
      if (QWidget* found = widget->inherits("KFileWidget") ? widget
                           : levels > 1                    ? kde_chooser_in(widget, levels - 1)
                                                           : nullptr) {
        return found;
      }
    }
  }
  return nullptr;
}

/// Every "*.png" or ".png" of `text`.
std::string patterns_in(const QString& text) {
  static const QRegularExpression extension(R"((?:\.\w+)+)");
  std::string patterns;
  for (auto match = extension.globalMatch(text); match.hasNext();) {
    patterns += "*" + match.next().captured().toStdString() + " ";
  }
  return patterns;
}

Ability ability_of(const QFileDialog* chooser, Handle handle) {
  std::string patterns;
  for (const QString& source : {"." + chooser->defaultSuffix(), chooser->selectedNameFilter(),
                                chooser->nameFilters().join(' ')}) {
    patterns = patterns.empty() ? patterns_in(source) : patterns;
  }
  return {handle,
          chooser->fileMode() == QFileDialog::Directory      ? "folder"
          : chooser->acceptMode() == QFileDialog::AcceptSave ? "save"
                                                             : "open",
          patterns};
}

} // namespace

bool is_stock_chooser(const QWidget* window) {
  return window->inherits("QFileDialog") || window->inherits("QAbstractPrintDialog") ||
         window->inherits("QPageSetupDialog") ||
         (window->inherits("QDialog") && kde_chooser_in(window) != nullptr);
}

std::string request_of(const QWidget* window) {
  const auto* chooser = qobject_cast<const QFileDialog*>(window);
  if (chooser == nullptr || !chooser->isVisible()) {
    return {};
  }
  // The names of media types are the machine's own.
  const QStringList filters =
      chooser->mimeTypeFilters().isEmpty() ? chooser->nameFilters() : chooser->mimeTypeFilters();
  const auto* name = chooser->findChild<QLineEdit*>("fileNameEdit");
  return describe_chooser(
      {.action = ability_of(chooser, 0).kind +
                 (chooser->fileMode() == QFileDialog::ExistingFiles ? " several" : ""),
       .folder = chooser->directory().path().toStdString(),
       .name = name != nullptr ? name->text().toStdString() : "",
       .filters = filters.join("; ").toStdString(),
       .patterns =
           chooser->mimeTypeFilters().isEmpty() ? patterns_in(chooser->selectedNameFilter()) : ""});
}

std::vector<QWidget*> additions_to(const QWidget* window) {
  static const QRegularExpression own_names(
      "^(lookIn|fileName|fileType)(Label|Combo|Edit)$|^splitter$|^buttonBox$|"
      "^(back|forward|toParent|newFolder|listMode|detailMode)Button$");
  std::vector<QWidget*> added;
  for (auto* child : window->findChildren<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
    if (window->inherits("QFileDialog") && child->isVisible() && !child->isWindow() &&
        !child->inherits("QSizeGrip") && !own_names.match(child->objectName()).hasMatch()) {
      added.push_back(child);
    }
  }
  return added;
}

std::optional<Ability> ability_of_chooser(const QWidget* window, Handle handle) {
  if (const auto* chooser = qobject_cast<const QFileDialog*>(window)) {
    return ability_of(chooser, handle);
  }
  if (kde_chooser_in(window) == nullptr) {
    return std::nullopt;
  }
  // KDE's chooser tells its mode only by its words, and its type by the box that adds the
  // extension.
  QString words;
  for (const auto* button : window->findChildren<QAbstractButton*>()) {
    words += button->isVisible() && !button->inherits("QToolButton") &&
                     !button->inherits("KDEPrivate::KUrlNavigatorButtonBase")
                 ? button->text().remove('&') + "\n"
                 : "";
  }
  return Ability{handle, words.contains("Save") ? "save" : "open", patterns_in(words)};
}

Gesture plan_file_choice(const QPointer<QWidget>& window, const Input& input) {
  return {{[window, input]() -> std::string {
    if (window == nullptr || !ability_of_chooser(window, 0)) {
      return "it is not a file chooser";
    }
    const QString path = QString::fromStdString(chosen_file(input));
    if (QWidget* kde_chooser = kde_chooser_in(window)) {
      for (auto* box : kde_chooser->findChildren<QComboBox*>()) {
        if (box->inherits("KUrlComboBox") && !box->parent()->inherits("KUrlNavigator")) {
          box->setEditText(path);
        }
      }
      QMetaObject::invokeMethod(kde_chooser, "slotOk");
    } else if (auto* name = window->findChild<QLineEdit*>("fileNameEdit")) {
      name->setText(path);
      QMetaObject::invokeMethod(window, "accept");
    }
    return {};
  }}};
}

} // namespace guidart::agent::qt
