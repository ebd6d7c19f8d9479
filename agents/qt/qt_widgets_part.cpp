#include "qt/qt_abilities.h"
#include "qt/qt_input.h"
#include "qt/qt_tree.h"
#include "qt_gui/qt_events.h"
#include "qt_gui/qt_part.h"
#include "qt_gui/qt_pictures.h"

#include <QApplication>
#include <QStyle>
#include <algorithm>

namespace guidart::agent::qt {
namespace {

class WidgetsPart : public Part {
public:
  WidgetsPart() {
    QApplication::setEffectEnabled(Qt::UI_General, false);
    open_popup = []() -> QWindow* {
      const QWidget* popup = QApplication::activePopupWidget();
      return popup != nullptr ? popup->windowHandle() : nullptr;
    };
  }

  bool has_window() override {
    return std::ranges::any_of(application_windows(), &QWidget::isVisible);
  }

  void add_widgets(std::vector<Node>& nodes) override { nodes = list_widgets(targets_); }

  std::vector<Ability> abilities() override { return list_abilities(targets_); }

  Gesture plan(const Input& input, QWindow*& window) override {
    const auto found = targets_.find(input.handle);
    if (found == targets_.end() || found->second.widget == nullptr) {
      return {};
    }
    window = found->second.widget->window()->windowHandle();
    return plan_input(found->second, input);
  }

  void describe(std::map<std::string, std::string>& facts) override {
    facts["theme"] = QApplication::style()->objectName().toStdString();
    facts["font rendering"] =
        sample_rendering(QApplication::style()->standardIcon(QStyle::SP_MessageBoxWarning));
  }

  Handle handle_for(QWindow* window) override {
    const auto windows = application_windows();
    const auto found = std::ranges::find(windows, window, &QWidget::windowHandle);
    return found != windows.end() ? handle_of(serial_of(*found)) : 0;
  }

private:
  Targets targets_;
};

} // namespace

std::unique_ptr<Part> make_widgets_part() { return std::make_unique<WidgetsPart>(); }

} // namespace guidart::agent::qt
