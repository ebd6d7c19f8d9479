#include "guidart/run/survey.h"

#include "guidart/model/text.h"
#include "guidart/oracle/matching.h"
#include "guidart/rip/ripper.h"
#include "guidart/run/replayer.h"

#include <algorithm>

namespace guidart {
namespace {

// A window that hangs is for its test to report, at the full deadline.
constexpr double surveying_patience = 0.3;

std::vector<Placed> values_of(const std::map<Key, Placed>& widgets) {
  std::vector<Placed> values;
  values.reserve(widgets.size());
  for (const auto& [key, placed] : widgets) {
    values.push_back(placed);
  }
  return values;
}

void find_moves(Layout& layout, const GuiModel& baseline, const std::map<Key, Placed>& gone) {
  std::vector<Placed> added;
  std::ranges::copy_if(
      layout.extended.catalog.widgets(), std::back_inserter(added),
      [&](const Placed& placed) { return baseline.catalog.find(placed.key) == nullptr; });
  for (const auto& [now, before] : match_commands(values_of(gone), added)) {
    layout.aliases[now] = before;
    layout.moved[before] = layout.extended.catalog.find(now)->window;
    layout.notes.push_back(baseline.catalog.path_of(before) + " moved to " +
                           layout.extended.catalog.path_of(now));
  }
  std::ranges::sort(layout.notes);
}

} // namespace

void explore_additions(Layout& layout, const GuiModel& baseline, const Subject& subject,
                       const std::vector<std::vector<Key>>& sequences, const Budget& budget,
                       Progress& progress) {
  if (sequences.empty()) {
    return;
  }
  if (layout.extended.events().empty()) {
    layout.extended = baseline;
  }
  const std::size_t known = layout.extended.events().size();
  progress.begin("Exploring", 0);
  Ripper ripper(layout.extended, subject.pool, subject.events, progress, budget, layout.aliases);
  ripper.keep_to_new_widgets();
  ripper.explore_after(sequences);
  progress.finish(counted(layout.extended.events().size() - known, "new event"));
}

Survey survey_layout(Baseline& baseline, const Subject& subject, const Budget& budget,
                     Progress& progress) {
  const GuiModel& model = baseline.model;
  std::vector<RecordedTest> tests = baseline.tests();
  std::erase_if(tests, [&](const RecordedTest& recorded) {
    const std::vector<Key>& events = recorded.test.events;
    return !recorded.feasible() || events.size() > 1 ||
           (events.size() == 1 &&
            (!model.at(events[0]).opens_window() || model.at(events[0]).use == Use::alone)) ||
           is_avoided(model, recorded, subject.events);
  });
  std::vector<Replay> replays(tests.size());
  const bool is_fresh = !subject.pool.branches();
  subject.pool.for_each(tests.size(), [&](Worker& worker, std::size_t i) {
    const auto replay = [&](Driver& driver) {
      replays[i] = replay_test(driver, baseline, {}, tests[i], surveying_patience);
    };
    if (!worker.try_branching(replay).branched) {
      replay(worker.fresh());
    }
    return !budget.is_spent() && !replays[i].states.empty();
  });

  Survey survey;
  Layout& layout = survey.layout;
  std::map<Key, Placed> gone;
  std::set<Key> added;
  std::vector<std::vector<Key>> sequences;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (replays[i].states.size() != tests[i].trace.size() ||
        tests[i].trace.back().ending != Ending::running) {
      continue;
    }
    if (is_fresh && replays[i].observation.trace == tests[i].trace) {
      survey.passed.insert(tests[i].test.id());
    }
    layout.aliases.insert(replays[i].aliases.begin(), replays[i].aliases.end());
    const State& actual = replays[i].states.back();
    const std::shared_ptr<const State> expected = baseline.state(tests[i].trace.back().state);
    for (const Placed& placed : expected->widgets()) {
      if (actual.find(placed.key) == nullptr && actual.find(placed.window) != nullptr) {
        gone.emplace(placed.key, placed);
      }
    }
    const std::size_t added_before = added.size();
    for (const Placed& placed : actual.widgets()) {
      if (const Placed* known = model.catalog.find(placed.key);
          known != nullptr && known->window != placed.window && placed.widget->is_command()) {
        layout.moved[placed.key] = placed.window;
      }
      if (model.catalog.find(placed.key) == nullptr && placed.widget->role != "label" &&
          !placed.widget->is_output() && !placed.widget->is_complaint() &&
          actual.find(placed.window)->widget->is("visible")) {
        added.insert(placed.key);
      }
    }
    if (added.size() > added_before) {
      sequences.push_back(tests[i].test.events);
    }
  }
  // A command that is in both windows at times has not moved: it is in a panel that can float.
  std::erase_if(layout.moved, [&](const auto& move) { return !gone.contains(move.first); });
  explore_additions(layout, model, subject, sequences, budget, progress);
  find_moves(layout, model, gone);
  return survey;
}

} // namespace guidart
