#include "guidart/run/acceptance.h"

#include "guidart/model/picture.h"
#include "guidart/oracle/apply_edits.h"
#include "guidart/run/comparison.h"

#include <algorithm>

namespace guidart {
namespace {

class Acceptance {
public:
  Acceptance(Baseline& draft, History& history, const std::vector<Finding>& findings)
      : draft_(draft), history_(history),
        comparison_(draft, history.latest.value(), {},
                    [&history](Key hash) { return history.find_state(hash); }),
        masks_(comparison_.tolerance().masks),
        photographed_(history.states().states_with_screenshots()) {
    for (const Finding& finding : findings) {
      accepted_.insert(finding.symptoms.begin(), finding.symptoms.end());
    }
  }

  void rewrite(RecordedTest& recorded, const Observation& observed) {
    const std::vector<Symptom> symptoms = comparison_.symptoms(recorded, observed);
    for (std::size_t step = 0; step < observed.trace.size(); ++step) {
      if (recorded.trace[step].ending == Ending::running &&
          observed.trace[step].ending == Ending::running) {
        recorded.trace[step].state = rewritten_state(recorded, observed, step);
      }
    }
    const std::size_t last = observed.trace.size() - 1;
    const bool ends_otherwise = observed.trace[last].ending != recorded.trace[last].ending;
    if (ends_otherwise && !symptoms.empty() && accepted_.contains(symptoms.back().id)) {
      take_ending(recorded, observed);
    } else {
      recorded.stale |= ends_otherwise;
    }
  }

  void finish(bool any_stale) {
    draft_.info.masks = masks_.all();
    if (any_stale) {
      draft_.info.accepted.insert(accepted_.begin(), accepted_.end());
    }
    for (KnownProblem& problem : problems_) {
      draft_.model.add_problem(std::move(problem));
    }
  }

private:
  Key rewritten_state(const RecordedTest& recorded, const Observation& observed, std::size_t step) {
    if (recorded.trace[step].state == observed.trace[step].state) {
      return recorded.trace[step].state;
    }
    const auto expected = comparison_.state(recorded.trace[step].state);
    const auto actual = comparison_.state(observed.trace[step].state);
    const std::vector<Key> events = events_of(recorded.trace, step);
    std::vector<Edit> edits;
    for (Edit& edit : find_edits(*expected, *actual, events, comparison_.tolerance())) {
      if (!accepted_.contains(edit.id) && !draft_.info.accepted.contains(edit.id)) {
        continue;
      }
      // To accept a value that is new each time is to call it noise.
      if (const Difference& difference = edit.difference;
          comparison_.tolerance().varying.contains(edit.place)) {
        masks_.learn({{difference.key},
                      difference.property,
                      events.empty() ? 0 : events.back(),
                      difference.expected,
                      {},
                      difference.widget},
                     difference.actual, events);
      } else if (accepted_.contains(edit.id) || recorded.stale) {
        if (is_picture(difference.property)) {
          draft_.put_picture(difference.actual, history_.picture(difference.actual));
        }
        edits.push_back(std::move(edit));
      }
    }
    const State state = edits.empty() ? *expected : apply_edits(*expected, *actual, edits);
    draft_.put(state);
    if (state.hash() == actual->hash() && photographed_.erase(actual->hash()) > 0) {
      draft_.states().put_screenshot(state.hash(),
                                     history_.states().screenshot(actual->hash()).value());
    }
    return state.hash();
  }

  /// The test now ends where, and as, the new build ended it.
  void take_ending(RecordedTest& recorded, const Observation& observed) {
    const Step& last = observed.trace.back();
    if (observed.reaction.failed()) {
      problems_.push_back({events_of(observed.trace, observed.trace.size()), observed.reaction});
    }
    if (last.ending == Ending::refused || observed.trace.size() < recorded.trace.size()) {
      recorded = {recorded.test, {}, true};
      return;
    }
    recorded.trace.back() = last;
    if (last.ending == Ending::running) {
      draft_.put(*comparison_.state(last.state));
    }
  }

  Baseline& draft_;
  History& history_;
  Comparison comparison_;
  Masks masks_;
  std::set<Key> photographed_;
  std::set<Key> accepted_;
  std::vector<KnownProblem> problems_;
};

} // namespace

std::size_t accept_findings(const Folder& folder, History& history,
                            const std::vector<Finding>& findings) {
  std::unique_ptr<Baseline> draft = folder.open_draft(Folder::Start::from_baseline, 0);
  Acceptance acceptance(*draft, history, findings);
  const auto observations = history.observations();
  std::size_t stale = 0;
  for (RecordedTest& recorded : draft->tests()) {
    const auto observed = observations.find(recorded.test.id());
    if (recorded.feasible() &&
        (observed == observations.end() || !observed->second.is_of(recorded))) {
      recorded.stale = true;
      draft->put(recorded);
    } else if (recorded.feasible() && !observed->second.trace.empty()) {
      acceptance.rewrite(recorded, observed->second);
      draft->put(recorded);
    }
    stale += recorded.stale ? 1 : 0;
  }
  acceptance.finish(stale > 0);
  folder.publish(std::move(draft));
  return stale;
}

} // namespace guidart
