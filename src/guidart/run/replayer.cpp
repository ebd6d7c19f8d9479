#include "guidart/run/replayer.h"

#include "guidart/model/exceptions.h"

#include <algorithm>

namespace guidart {
namespace {

/// Performs a command that now lies in another window, and then puts the windows as the baseline
/// has them, so that the move itself is no difference.
class Detour {
public:
  Detour(Session& session, const GuiModel& model, Key setup)
      : session_(session), model_(model), setup_(setup) {}

  Reaction perform(const Event& event, Key window, const State* expected) {
    reach(window);
    if (reaction_.running()) {
      reaction_ = session_.perform(event);
    }
    if (expected != nullptr) {
      restore(*expected);
    }
    return reaction_;
  }

private:
  [[nodiscard]] bool is_usable(Key window) const {
    return std::ranges::count(session_.scene().usable_windows(), window) > 0;
  }

  void close(Key window) { reaction_ = session_.perform({.widget = window, .action = "close"}); }

  void reach(Key window) {
    const Event* closing = model_.find(in_setup(event_id(window, "close"), setup_));
    if (is_usable(window) || closing == nullptr) {
      return;
    }
    const State& state = session_.scene().state();
    if (const Placed* active = state.find(state.active_window());
        active != nullptr && active->widget->is("modal")) {
      close(active->key);
    }
    for (const Key id : closing->via) {
      if (reaction_.running() && !is_usable(window)) {
        reach(model_.at(id).window);
        reaction_ = reaction_.running() ? session_.perform(model_.at(id)) : reaction_;
      }
    }
  }

  void restore(const State& expected) {
    const std::vector<Key> shown = session_.scene().visible_windows();
    for (auto window = shown.rbegin(); window != shown.rend() && reaction_.running(); ++window) {
      const Placed* wanted = expected.find(*window);
      const bool is_known = model_.find(in_setup(event_id(*window, "close"), setup_)) != nullptr;
      if (is_known && (wanted == nullptr || !wanted->widget->is("visible")) && is_usable(*window)) {
        close(*window);
      }
    }
    if (reaction_.running() && session_.scene().visible_windows().size() <= shown.size()) {
      reach(expected.active_window());
    }
  }

  Session& session_;
  const GuiModel& model_;
  Key setup_;
  Reaction reaction_;
};

/// The window that the event's widget is in now, if that is not the one that the baseline has.
Key new_window_of(const Event& event, const State& before, const Scene& scene,
                  const Layout& layout) {
  if (const Scene::Item* item = scene.find(event.widget)) {
    // If the baseline had it in another window at this step too, as in a floating panel, it has not
    // moved.
    const Placed* expected = before.find(event.widget);
    return item->window->key != (expected != nullptr ? expected->window : event.window)
               ? item->window->key
               : 0;
  }
  const auto moved = layout.moved.find(event.widget);
  return moved != layout.moved.end() ? moved->second : 0;
}

} // namespace

Replay replay_test(Driver& driver, Baseline& baseline, const Layout& layout,
                   const RecordedTest& recorded, double patience,
                   const std::function<void(const Replay&, const Scene&)>& after_step) {
  Session session(driver, layout.aliases);
  Replay replay;
  Reaction& reaction = replay.observation.reaction;
  std::shared_ptr<const State> expected;
  for (const Step& step : recorded.trace) {
    if (step.ending == Ending::hung || !reaction.running()) {
      break;
    }
    const auto before = expected;
    expected = step.ending == Ending::running ? baseline.state(step.state) : nullptr;
    if (replay.observation.trace.empty()) {
      reaction = session.start(patience, baseline.model.setup_name(step.event));
    } else if (const Event& event = baseline.model.at(step.event);
               const Key window = new_window_of(event, *before, session.scene(), layout)) {
      reaction =
          Detour(session, layout.extended.events().empty() ? baseline.model : layout.extended,
                 event.setup)
              .perform(event, window, expected.get());
    } else {
      reaction = session.perform(event, expected.get());
    }
    if (reaction.running() && expected != nullptr &&
        expected->hash() != session.scene().state().hash()) {
      reaction = new_exception(*expected, session.scene().state()).value_or(reaction);
    }
    if (reaction.running()) {
      if (expected != nullptr) {
        std::ranges::copy(session.adopt(*expected), std::back_inserter(replay.ambiguous));
      }
      replay.states.push_back(session.scene().state());
    }
    replay.observation.trace.push_back(
        {step.event, reaction.ending, reaction.running() ? replay.states.back().hash() : 0});
    if (after_step) {
      after_step(replay, session.scene());
    }
  }
  replay.aliases = session.aliases();
  return replay;
}

} // namespace guidart
