#include "guidart/oracle/judge.h"

#include "guidart/oracle/state_diff.h"

#include <algorithm>

namespace guidart {
namespace {

bool is_seen_at(OracleLevel level, const Edit& edit, Key event_widget, const State& expected,
                const State& actual) {
  switch (level) {
  case OracleLevel::L1:
    return edit.difference.key == event_widget;
  case OracleLevel::L2:
    return edit.window == expected.active_window() || edit.window == actual.active_window();
  case OracleLevel::L3:
    return edit.window_visible;
  default:
    return true;
  }
}

/// A crash in the same code is one crash, whichever button leads there.
Key crash_id(const Reaction& reaction, Key event) {
  // Unrelated crashes meet in the standard library's code and in a sanitizer's.
  const auto is_named = [](const std::string& frame) {
    return frame.find(' ') != std::string::npos && !frame.starts_with('_') &&
           frame.substr(0, frame.find('(')).find("std::") == std::string::npos;
  };
  Key id = key_of("crash", reaction.detail);
  const auto first_named = std::ranges::find_if(reaction.backtrace, is_named);
  if (first_named == reaction.backtrace.end() || first_named->starts_with("main ")) {
    return mix(id, event);
  }
  return mix(id, *first_named);
}

/// The change that took the widget away from the user, or else any that an earlier event made.
const Symptom* explanation_of_block(const std::vector<Symptom>& earlier, const Event& event,
                                    const State& before, const State& catalog) {
  const auto bars_way = [&](const Symptom& symptom) {
    const Difference& difference = symptom.edit.difference;
    const bool bars = difference.property == presence || difference.property == "enabled" ||
                      difference.property == "visible" || difference.property == "reachable" ||
                      difference.property == "count" || difference.property == "modal";
    return bars && symptom.edit.note.empty() &&
           (lies_in(before, event.widget, difference.key) ||
            lies_in(catalog, event.widget, difference.key) ||
            (difference.key == symptom.edit.window && difference.actual == "yes"));
  };
  auto found = std::ranges::find_if(earlier, bars_way);
  if (found == earlier.end()) {
    found = std::ranges::find_if(
        earlier, [](const Symptom& symptom) { return symptom.is_effect && symptom.counts(); });
  }
  return found != earlier.end() ? &*found : nullptr;
}

class Trial {
public:
  Trial(const Judge& judge, const RecordedTest& recorded, const Observation& observed)
      : judge_(judge), expected_(recorded.trace), observed_(observed), stale_(recorded.stale) {}

  std::vector<Symptom> run() {
    const std::size_t steps = std::min(expected_.size(), observed_.trace.size());
    const auto is_compared = [&](std::size_t step) {
      return step < steps && expected_[step].ending == Ending::running &&
             observed_.trace[step].ending == Ending::running;
    };
    std::size_t step = 0;
    for (; is_compared(step); ++step) {
      if (judge_.level != OracleLevel::L5 || !is_compared(step + 1)) {
        compare_states(step);
      }
    }
    if (step < steps) {
      compare_endings(step);
    }
    return std::move(symptoms_);
  }

private:
  void compare_states(std::size_t step) {
    if (expected_[step].state == observed_.trace[step].state) {
      return;
    }
    const auto expected = judge_.states(expected_[step].state);
    const auto actual = judge_.states(observed_.trace[step].state);
    const auto before = step > 0 ? judge_.states(expected_[step - 1].state) : nullptr;
    const Key event_widget = step > 0 ? judge_.model.at(expected_[step].event).widget : 0;
    for (Edit& edit :
         find_edits(*expected, *actual, events_of(expected_, step), judge_.tolerance)) {
      if (is_seen_at(judge_.level, edit, event_widget, *expected, *actual) &&
          !(stale_ && judge_.accepted.contains(edit.id)) && seen_.insert(edit.id).second) {
        const bool is_effect =
            before != nullptr && judge_.level != OracleLevel::L5 && was_there(*before, edit);
        symptoms_.push_back(
            {.id = edit.id, .step = step, .edit = std::move(edit), .is_effect = is_effect});
      }
    }
  }

  /// A window that comes or goes is an effect. What a new window holds is not.
  static bool was_there(const State& before, const Edit& edit) {
    const Placed* window = before.find(edit.window);
    return (window != nullptr && window->widget->is("visible")) ||
           (edit.difference.key == edit.window &&
            (edit.difference.property == presence || edit.difference.property == "visible"));
  }

  void compare_endings(std::size_t step) {
    const Ending expected = expected_[step].ending;
    const Reaction& reaction = observed_.reaction;
    const Key event = expected_[step].event;
    Symptom symptom{.step = step, .reaction = reaction};
    if (reaction.failed() && judge_.model.knows_problem(event, reaction)) {
      symptom.kind = reaction.ending == expected ? Verdict::passed : Verdict::flaky;
    } else if (reaction.ending == Ending::hung) {
      symptom.kind = Verdict::hung;
      symptom.id = key_of("hang", event);
    } else if (reaction.ending == Ending::refused && step > 0) {
      explain_block(symptom, judge_.model.at(event));
    } else if (!reaction.running() &&
               (reaction.ending != Ending::exited || expected == Ending::running)) {
      symptom.kind = Verdict::crashed;
      symptom.id = crash_id(reaction, event);
    } else if (reaction.running() && expected == Ending::exited) {
      symptom.id = key_of("goes on", event);
      symptom.edit = {.id = symptom.id,
                      .difference = {0, "the application", "running", "no", "yes"}};
    } else {
      symptom.kind = Verdict::passed;
    }
    if (symptom.kind != Verdict::passed) {
      symptoms_.push_back(std::move(symptom));
    }
  }

  void explain_block(Symptom& symptom, const Event& event) const {
    symptom.kind = Verdict::blocked;
    symptom.id = key_of("blocked", event.widget, symptom.reaction.detail);
    const auto before = judge_.states(expected_[symptom.step - 1].state);
    if (const Symptom* cause =
            explanation_of_block(symptoms_, event, *before, judge_.model.catalog)) {
      symptom.cause = cause->id;
      symptom.edit.rule = cause->edit.rule;
    }
  }

  const Judge& judge_;
  const Trace& expected_;
  const Observation& observed_;
  bool stale_;
  std::set<Key> seen_;
  std::vector<Symptom> symptoms_;
};

} // namespace

std::vector<Symptom> Judge::symptoms(const RecordedTest& recorded,
                                     const Observation& observed) const {
  return Trial(*this, recorded, observed).run();
}

} // namespace guidart
