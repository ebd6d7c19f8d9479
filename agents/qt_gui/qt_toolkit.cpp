// The entry point of the agent for Qt 5 and Qt 6.

#include "loop/agent.h"
#include "loop/album.h"
#include "loop/focus_order.h"
#include "qt_gui/qt_part.h"

#include <QAbstractEventDispatcher>
#include <QFontDatabase>
#include <QFontInfo>
#include <QGuiApplication>
#include <QPainter>
#include <QPointer>
#include <QScreen>
#include <QSocketNotifier>
#include <QStyleHints>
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
         window->type() != Qt::SplashScreen && window->handle() != nullptr &&
         !window->flags().testFlag(Qt::WindowDoesNotAcceptFocus);
}

QStringList font_families() {
#if QT_VERSION_MAJOR == 5
  return QFontDatabase().families();
#else
  return QFontDatabase::families();
#endif
}

bool has_widgets() { return make_widgets_part != nullptr && qApp->inherits("QApplication"); }

class QtToolkit : public Toolkit {
public:
  QtToolkit() {
    QGuiApplication::styleHints()->setCursorFlashTime(0);
    if (has_widgets()) {
      parts_.push_back(make_widgets_part());
    }
    if (make_quick_part != nullptr) {
      parts_.push_back(make_quick_part(parts_.empty() ? nullptr : parts_.front().get()));
    }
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

  bool has_window() override { return std::ranges::any_of(parts_, &Part::has_window); }

  std::vector<Node> widgets() override {
    std::vector<Node> nodes;
    for (const auto& part : parts_) {
      part->add_widgets(nodes);
    }
    return nodes;
  }

  std::optional<std::vector<Node>> glance(const Input& part) override {
    return parts_.size() == 1 ? parts_.front()->glance(part) : std::nullopt;
  }

  std::vector<Ability> abilities() override {
    std::vector<Ability> all;
    for (const auto& part : parts_) {
      std::ranges::move(part->abilities(), std::back_inserter(all));
    }
    return all;
  }

  std::vector<Area> areas() override {
    std::vector<Area> all;
    for (const auto& part : parts_) {
      part->add_areas(all);
    }
    return all;
  }

  Gesture plan(const Input& input) override {
    for (const auto& part : parts_) {
      QWindow* window = nullptr;
      Gesture gesture = part->plan(input, window);
      if (window != nullptr && takes_focus(window) && window != QGuiApplication::focusWindow()) {
        gesture.insert(gesture.begin(),
                       always([this, held = QPointer(window)] { activate(held); }));
      }
      if (!gesture.empty()) {
        return gesture;
      }
    }
    return refusal("it no longer exists");
  }

  std::map<std::string, std::string> describe() override {
    std::map<std::string, std::string> facts{
        {"toolkit", std::string("Qt ") + qVersion()},
        {"platform", QGuiApplication::platformName().toStdString()},
        {"font", QFontInfo(QGuiApplication::font()).family().toStdString()},
        {"number of font families", std::to_string(font_families().size())}};
    for (const auto& part : parts_) {
      part->describe(facts);
    }
    return facts;
  }

  std::vector<std::string> files(std::vector<std::string> loaded) override {
    for (const auto& part : parts_) {
      part->add_files(loaded);
    }
    return loaded;
  }

  Image picture() override {
    QScreen* screen = QGuiApplication::primaryScreen();
    QImage image(screen->size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(0U);
    QPainter painter(&image);
    for (const QWindow* window : stacked_windows()) {
      painter.drawPixmap(window->position(), screen->grabWindow(window->winId()));
    }
    return {image.width(),
            image.height(),
            {reinterpret_cast<const char*>(image.constBits()),
             static_cast<std::size_t>(image.sizeInBytes())}};
  }

  std::uint64_t screen_hash() override {
    std::uint64_t hash = 0;
    for (QWindow* window : stacked_windows()) {
      const QImage* own = parts_.front()->image_in(window);
      const QImage image =
          own != nullptr ? *own : window->screen()->grabWindow(window->winId()).toImage();
      hash = hash_of({image.constBits(), image.width(), image.height(),
                      static_cast<std::size_t>(image.bytesPerLine())},
                     hash + qHash(qMakePair(window->x(), window->y())));
    }
    return hash;
  }

private:
  /// Those that show, the lowest first.
  std::vector<QWindow*> stacked_windows() {
    std::vector<QWindow*> windows;
    std::ranges::copy_if(QGuiApplication::topLevelWindows(), std::back_inserter(windows),
                         &QWindow::isVisible);
    std::ranges::stable_sort(windows, {},
                             [this](QWindow* window) { return focus_order_.height_of(window); });
    return windows;
  }

  void activate(QWindow* window) {
    focus_order_.raise(window);
    window->raise();
    window->requestActivate();
    QAbstractEventDispatcher::instance()->wakeUp();
  }

  std::vector<std::unique_ptr<Part>> parts_;
  FocusOrder<QWindow*> focus_order_;
};

} // namespace
} // namespace guidart::agent::qt

using namespace guidart::agent;

extern "C" __attribute__((visibility("default"))) bool guidart_attach(const Host* host,
                                                                      LoopHook* hook) {
  if (QCoreApplication::startingUp() ||
      qobject_cast<QGuiApplication*>(QCoreApplication::instance()) == nullptr ||
      (!qt::has_widgets() && qt::make_quick_part == nullptr) ||
      QThread::currentThread()->loopLevel() == 0) {
    return false;
  }
  return start_agent(
      *host, *hook, []() -> std::unique_ptr<Toolkit> { return std::make_unique<qt::QtToolkit>(); });
}
