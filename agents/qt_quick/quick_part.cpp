#include "qt_gui/qt_part.h"
#include "qt_gui/qt_pictures.h"
#include "qt_quick/quick_abilities.h"
#include "qt_quick/quick_input.h"
#include "qt_quick/quick_properties.h"
#include "qt_quick/quick_tree.h"

#include <QAnimationDriver>
#include <QQmlContext>
#include <QQmlEngine>
#include <QTimer>
#include <algorithm>
#include <set>

namespace guidart::agent::quick {
namespace {

/// Each frame of an animation is painted in software, and only the last one is looked at.
class FewFrames : public QAnimationDriver {
public:
  FewFrames() {
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(frame_milliseconds);
    connect(&timer_, &QTimer::timeout, this, &QAnimationDriver::advance);
    connect(this, &QAnimationDriver::started, &timer_, qOverload<>(&QTimer::start));
    connect(this, &QAnimationDriver::stopped, &timer_, &QTimer::stop);
  }

private:
  static constexpr int frame_milliseconds = 60;

  QTimer timer_;
};

class QuickPart : public qt::Part {
public:
  explicit QuickPart(Part* widgets) : widgets_(widgets) {}

  bool has_window() override {
    return std::ranges::any_of(quick_windows(), [](QQuickWindow* window) {
      return window->isVisible() && host_of(window) == window;
    });
  }

  void add_widgets(std::vector<Node>& nodes) override {
    targets_.clear();
    forget_window_pictures();
    for (QQuickWindow* window : quick_windows()) {
      slow_the_frames();
      QWindow* top = host_of(window);
      while (top->parent() != nullptr) {
        top = top->parent();
      }
      const Handle host = top != window && widgets_ != nullptr ? widgets_->handle_for(top) : 0;
      auto place = host != 0 ? std::ranges::find(nodes, host, &Node::handle) : nodes.end();
      if (top != window && place == nodes.end()) {
        continue;
      }
      place =
          host != 0 ? std::ranges::find(place + 1, nodes.end(), Handle{0}, &Node::parent) : place;
      const WindowNodes own = list_items(window, host, targets_);
      nodes.insert(place, own.content.begin(), own.content.end());
      nodes.insert(nodes.end(), own.popups.begin(), own.popups.end());
    }
  }

  std::vector<Ability> abilities() override { return list_abilities(targets_); }

  void add_areas(std::vector<Area>& areas) override {
    for (const auto& [handle, target] : targets_) {
      QQuickWindow* window = target.item != nullptr ? target.item->window() : nullptr;
      if (QPoint offset; window != nullptr && window->isVisible()) {
        const QWindow* host = host_of(window, &offset);
        qt::add_area(areas, handle, shown_area(target.item).translated(host->mapToGlobal(offset)));
      }
    }
  }

  Gesture plan(const Input& input, QWindow*& window) override {
    const auto found = targets_.find(input.handle);
    if (found == targets_.end() || found->second.item == nullptr ||
        found->second.item->window() == nullptr) {
      return {};
    }
    window = host_of(found->second.item->window());
    return plan_input(found->second, input);
  }

  void describe(std::map<std::string, std::string>& facts) override {
    if (!facts.contains("theme")) {
      facts["theme"] = "Qt Quick";
      facts["font rendering"] = qt::sample_rendering({});
    }
  }

  void add_files(std::vector<std::string>& files) override {
    std::vector<Node> nodes;
    if (targets_.empty()) {
      add_widgets(nodes);
    }
    std::set<std::string> sources;
    for (const auto& [handle, target] : targets_) {
      if (is_own(target.item) && qmlContext(target.item)->baseUrl().isLocalFile()) {
        sources.insert(qmlContext(target.item)->baseUrl().toLocalFile().toStdString());
      }
    }
    files.insert(files.end(), sources.begin(), sources.end());
  }

private:
  /// Not in an application that only links Qt Quick: its widgets keep their own pace.
  void slow_the_frames() {
    if (frames_ == nullptr) {
      frames_ = new FewFrames;
      frames_->install();
    }
  }

  Part* widgets_;
  Targets targets_;
  /// It has no owner: it must outlive every event loop of the process.
  FewFrames* frames_ = nullptr;
};

} // namespace
} // namespace guidart::agent::quick

namespace guidart::agent::qt {

std::unique_ptr<Part> make_quick_part(Part* widgets) {
  return std::make_unique<quick::QuickPart>(widgets);
}

} // namespace guidart::agent::qt
