#include "qt/qt_abilities.h"
#include "qt/qt_input.h"
#include "qt/qt_pixels.h"
#include "qt/qt_tree.h"
#include "qt_gui/qt_events.h"
#include "qt_gui/qt_part.h"
#include "qt_gui/qt_pictures.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QStyle>
#include <QTabBar>
#include <algorithm>

namespace guidart::agent::qt {
namespace {

QRect part_shown(const Target& target) {
  const auto* menu = qobject_cast<QMenu*>(target.widget);
  const auto* bar = qobject_cast<QMenuBar*>(target.widget);
  const auto* tabs = qobject_cast<QTabBar*>(target.widget);
  return target.action != nullptr && menu != nullptr  ? menu->actionGeometry(target.action)
         : target.action != nullptr && bar != nullptr ? bar->actionGeometry(target.action)
         : tabs != nullptr                            ? tabs->tabRect(target.tab)
                           : target.widget->visibleRegion().boundingRect();
}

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

  std::optional<std::vector<Node>> glance(const Input& part) override {
    return list_part(targets_, part);
  }

  std::vector<Ability> abilities() override { return list_abilities(targets_); }

  void add_areas(std::vector<Area>& areas) override {
    for (const auto& [handle, target] : targets_) {
      const QWidget* widget = target.widget;
      if (widget != nullptr && widget->isVisible()) {
        add_area(areas, handle, part_shown(target).translated(widget->mapToGlobal(QPoint())));
      }
    }
  }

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

  const QImage* image_in(QWindow* window) override {
    const QWidget* widget = QWidget::find(window->winId());
    return widget != nullptr ? backing_image_of(widget) : nullptr;
  }

private:
  Targets targets_;
};

} // namespace

std::unique_ptr<Part> make_widgets_part() { return std::make_unique<WidgetsPart>(); }

} // namespace guidart::agent::qt
