// The entry point of the agent for Qt 5 and Qt 6 Widgets.

#include "loop/agent.h"
#include "loop/focus_order.h"
#include "qt/qt_abilities.h"
#include "qt/qt_input.h"
#include "qt/qt_pixels.h"
#include "qt/qt_tree.h"

#include <QAbstractEventDispatcher>
#include <QApplication>
#include <QFontDatabase>
#include <QPainter>
#include <QScreen>
#include <QSocketNotifier>
#include <QStyle>
#include <QThread>
#include <QWindow>

namespace guidart::agent::qt {
namespace {

class Watcher : public QSocketNotifier {
public:
  Watcher(int descriptor, void (*callback)())
      : QSocketNotifier(descriptor, Read), callback_(callback) {}

protected:
  bool event(QEvent* event) override {
    if (event->type() != QEvent::SockAct) {
      return QSocketNotifier::event(event);
    }
    callback_();
    return true;
  }

private:
  void (*callback_)();
};

bool takes_focus(const QWindow* window) {
  return window->isVisible() && window->type() != Qt::Popup && window->type() != Qt::ToolTip &&
         window->type() != Qt::SplashScreen &&
         !window->flags().testFlag(Qt::WindowDoesNotAcceptFocus);
}

QStringList font_families() {
#if QT_VERSION_MAJOR == 5
  return QFontDatabase().families();
#else
  return QFontDatabase::families();
#endif
}

class QtToolkit : public Toolkit {
public:
  QtToolkit() {
    QApplication::setCursorFlashTime(0);
    QApplication::setEffectEnabled(Qt::UI_General, false);
  }

  void watch(int descriptor, void (*callback)()) override {
    // It has no owner: it must outlive every event loop of the process.
    new Watcher(descriptor, callback);
    QAbstractEventDispatcher::instance()->wakeUp();
  }

  bool tidy() override {
    std::vector<QWindow*> shown;
    for (QWindow* window : QGuiApplication::topLevelWindows()) {
      if (takes_focus(window)) {
        shown.insert(shown.begin(), window);
      }
    }
    QWindow* next = focus_order_.update(shown);
    if (next != nullptr) {
      QWindow* modal = QGuiApplication::modalWindow();
      activate(modal != nullptr ? modal : next);
    }
    return next != nullptr;
  }

  bool has_window() override {
    return std::ranges::any_of(application_windows(), &QWidget::isVisible);
  }

  std::vector<Node> widgets() override { return list_widgets(targets_); }

  std::vector<Ability> abilities() override { return list_abilities(targets_); }

  Gesture plan(const Input& input) override {
    const auto found = targets_.find(input.handle);
    if (found == targets_.end() || found->second.widget == nullptr) {
      return refusal("it no longer exists");
    }
    Gesture gesture = plan_input(found->second, input);
    const QPointer<QWindow> window = found->second.widget->window()->windowHandle();
    if (window != nullptr && takes_focus(window) && window != QGuiApplication::focusWindow()) {
      gesture.insert(gesture.begin(), always([this, window] { activate(window); }));
    }
    return gesture;
  }

  std::map<std::string, std::string> describe() override {
    return {{"toolkit", std::string("Qt ") + qVersion()},
            {"platform", QGuiApplication::platformName().toStdString()},
            {"theme", QApplication::style()->objectName().toStdString()},
            {"font", QFontInfo(QApplication::font()).family().toStdString()},
            {"font rendering", sample_rendering()},
            {"number of font families", std::to_string(font_families().size())}};
  }

  Image picture() override {
    QScreen* screen = QGuiApplication::primaryScreen();
    QImage image(screen->size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(0U);
    QList<QWindow*> windows = QGuiApplication::topLevelWindows();
    std::stable_sort(windows.begin(), windows.end(), [this](QWindow* lower, QWindow* upper) {
      return focus_order_.height_of(lower) < focus_order_.height_of(upper);
    });
    QPainter painter(&image);
    for (const QWindow* window : windows) {
      if (window->isVisible()) {
        painter.drawPixmap(window->position(), screen->grabWindow(window->winId()));
      }
    }
    return {image.width(),
            image.height(),
            {reinterpret_cast<const char*>(image.constBits()),
             static_cast<std::size_t>(image.sizeInBytes())}};
  }

private:
  void activate(QWindow* window) {
    focus_order_.raise(window);
    window->raise();
    window->requestActivate();
    QAbstractEventDispatcher::instance()->wakeUp();
  }

  Targets targets_;
  FocusOrder<QWindow*> focus_order_;
};

} // namespace
} // namespace guidart::agent::qt

using namespace guidart::agent;

extern "C" __attribute__((visibility("default"))) bool guidart_attach(const Host* host,
                                                                      LoopHook* hook) {
  if (QCoreApplication::startingUp() ||
      qobject_cast<QApplication*>(QCoreApplication::instance()) == nullptr ||
      QThread::currentThread()->loopLevel() == 0) {
    return false;
  }
  return start_agent(
      *host, *hook, []() -> std::unique_ptr<Toolkit> { return std::make_unique<qt::QtToolkit>(); });
}
