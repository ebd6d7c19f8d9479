#include "guidart/run/confirmer.h"

#include "guidart/oracle/state_diff.h"

#include <algorithm>

namespace guidart {
namespace {

constexpr int repeats = 6;
// A symptom that was flaky in one test gets this many chances in all, as other tests show it.
constexpr int most_trials = 3;
// For a test with an event that is known to hang: a wrong verdict only adds to a finding.
constexpr double impatience = 0.15;

bool is_hang(const Symptom& symptom) { return symptom.kind == Verdict::hung; }

/// A value that is new each time is the same symptom in both.
std::vector<Symptom> only_in(const std::vector<Symptom>& these,
                             const std::vector<Symptom>& others) {
  std::vector<Symptom> left;
  std::ranges::copy_if(these, std::back_inserter(left), [&](const Symptom& symptom) {
    return std::ranges::none_of(others, [&](const Symptom& other) {
      return other.id == symptom.id ||
             (symptom.edit.place != 0 && other.edit.place == symptom.edit.place &&
              other.step == symptom.step);
    });
  });
  return left;
}

} // namespace

Confirmer::Confirmer(Baseline& baseline, const RunInfo& run, const Comparison& comparison,
                     Shortcut& shortcut, Extras extras)
    : baseline_(baseline), layout_(run.layout), comparison_(comparison), shortcut_(shortcut),
      extras_(extras), flaky_(run.flaky), varying_(run.varying) {}

Confirmer::Outcome Confirmer::run_test(Worker& worker, const RecordedTest& recorded, bool check) {
  if (std::optional<Replay> known = known_dead_end(recorded)) {
    return {.replay = std::move(*known),
            .failed = true,
            .way = {false, "its first steps are known to fail"}};
  }
  Outcome outcome;
  std::vector<Symptom> symptoms;
  outcome.way = patience_for(recorded) < 1
                    ? Worker::Attempt{false, "an event is known to hang"}
                    : worker.try_branching([&](Driver& driver) {
                        symptoms = launch(driver, recorded, 1, outcome.replay);
                      });
  if (!outcome.way.branched) {
    symptoms = run_fresh(worker.fresh(), recorded, outcome.replay);
  } else if (const bool is_new = !are_confirmed(symptoms); is_new || check) {
    outcome.way = {false,
                   is_new ? "a difference had to be confirmed" : "a sample checks the branches"};
    Replay replay;
    std::vector<Symptom> shown = run_fresh(worker.fresh(), recorded, replay);
    if (reconcile(worker, recorded, symptoms, shown) || replay.observation.reaction.failed()) {
      outcome.replay = std::move(replay);
      symptoms = std::move(shown);
    }
  }
  conclude(symptoms, outcome);
  return outcome;
}

std::vector<Symptom> Confirmer::run_fresh(Driver& driver, const RecordedTest& recorded,
                                          Replay& replay) {
  std::vector<Symptom> symptoms = launch(driver, recorded, patience_for(recorded), replay);
  const Trace& trace = replay.observation.trace;
  const auto is_dead_end = [&] {
    return std::ranges::any_of(symptoms, is_hang) || replay.states.empty();
  };
  if (is_dead_end() && !is_dead_event(trace.back().event)) {
    Replay again;
    std::vector<Symptom> shown_again = launch(driver, recorded, confirming_patience, again);
    const bool repeated = again.observation.trace.size() == trace.size() &&
                          again.observation.trace.back() == trace.back();
    if (repeated) {
      const std::scoped_lock lock(mutex_);
      dead_events_.insert(trace.back().event);
    } else if (trace.back().ending == Ending::hung) {
      symptoms = std::move(shown_again);
      replay = std::move(again);
    }
  }
  const std::vector<Symptom> unseen = settle(driver, recorded, claim_unsettled(symptoms));

  const std::scoped_lock lock(mutex_);
  for (const Symptom& symptom : unseen) {
    if (!is_confirmed(symptom)) {
      flaky_.insert(symptom.id);
    }
  }
  if (is_dead_end() && dead_events_.contains(trace.back().event)) {
    dead_ends_.emplace(TestCase{events_of(trace, trace.size())}.id(), replay);
  }
  return symptoms;
}

bool Confirmer::reconcile(Worker& worker, const RecordedTest& recorded,
                          const std::vector<Symptom>& branched, const std::vector<Symptom>& fresh) {
  const std::vector<Symptom> own = only_in(branched, fresh);
  const std::vector<Symptom> unseen = settle(worker.fresh(), recorded, own);
  // The start comes before any fork, so a difference there is chance, and ends with the launch.
  if (!unseen.empty()) {
    worker.renew();
  }
  if (!unseen.empty() && unseen.front().step > 0) {
    shortcut_.note_mismatch(recorded.trace[unseen.front().step].event);
  }
  const std::scoped_lock lock(mutex_);
  for (const Symptom& hidden : only_in(fresh, branched)) {
    if (hidden.step > 0 && !flaky_.contains(hidden.id)) {
      // If it has hidden one fault, no pass of a branch can be believed.
      shortcut_.distrust(0, "a fresh start showed a difference that its branch did not");
    }
  }
  return own.empty() || !unseen.empty();
}

bool Confirmer::are_confirmed(const std::vector<Symptom>& symptoms) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(symptoms,
                             [&](const Symptom& symptom) { return is_confirmed(symptom); });
}

void Confirmer::conclude(const std::vector<Symptom>& symptoms, Outcome& outcome) {
  const Trace& trace = outcome.replay.observation.trace;
  const std::scoped_lock lock(mutex_);
  for (const Symptom& symptom : symptoms) {
    outcome.failed |= !flaky_.contains(symptom.id);
    const Difference& difference = symptom.edit.difference;
    if (difference.property == presence && difference.actual == "yes" && is_confirmed(symptom) &&
        additions_.insert(difference.key).second) {
      outcome.addition = events_of(trace, symptom.step);
    }
  }
}

void Confirmer::store_in(RunInfo& run) {
  const std::scoped_lock lock(mutex_);
  run.flaky = flaky_;
  run.varying = varying_;
}

std::vector<Symptom> Confirmer::launch(Driver& driver, const RecordedTest& recorded,
                                       double patience, Replay& replay) const {
  replay = replay_test(driver, baseline_, layout_, recorded, patience);
  if (extras_.screen && replay.observation.reaction.running()) {
    replay.screen = driver.screen_hash();
  }
  if (extras_.counters && replay.observation.reaction.ending != Ending::hung &&
      !replay.states.empty()) {
    replay.counters = driver.counters();
  }
  std::vector<Symptom> symptoms = comparison_.symptoms(recorded, replay.observation, replay.states);
  std::erase_if(symptoms, [](const Symptom& symptom) {
    return !symptom.counts() || symptom.kind == Verdict::flaky;
  });
  return symptoms;
}

std::optional<Replay> Confirmer::known_dead_end(const RecordedTest& recorded) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t step = 0; step < recorded.trace.size() && !dead_ends_.empty(); ++step) {
    if (const auto known = dead_ends_.find(TestCase{events_of(recorded.trace, step)}.id());
        known != dead_ends_.end()) {
      return known->second;
    }
  }
  return std::nullopt;
}

bool Confirmer::is_dead_event(Key event) {
  const std::scoped_lock lock(mutex_);
  return dead_events_.contains(event);
}

double Confirmer::patience_for(const RecordedTest& recorded) {
  const std::scoped_lock lock(mutex_);
  const bool will_hang = std::ranges::any_of(
      recorded.trace, [&](const Step& step) { return dead_events_.contains(step.event); });
  return will_hang ? impatience : 1;
}

bool Confirmer::is_confirmed(const Symptom& symptom) const {
  return confirmed_.contains(symptom.id) || varying_.contains(symptom.edit.place);
}

std::vector<Symptom> Confirmer::claim_unsettled(const std::vector<Symptom>& symptoms) {
  const std::scoped_lock lock(mutex_);
  std::vector<Symptom> doubtful;
  std::ranges::copy_if(symptoms, std::back_inserter(doubtful), [&](const Symptom& symptom) {
    return symptom.kind != Verdict::crashed && !is_hang(symptom) && !is_confirmed(symptom) &&
           ++trials_[symptom.id] <= most_trials;
  });
  return doubtful;
}

std::vector<Symptom> Confirmer::settle(Driver& driver, const RecordedTest& recorded,
                                       std::vector<Symptom> doubtful) {
  for (int repeat = 0; repeat < repeats && !doubtful.empty(); ++repeat) {
    // Only as far as the last doubtful step: a later one may be slow, or hang.
    RecordedTest shortened = recorded;
    shortened.trace.resize(doubtful.back().step + 1);
    Replay again;
    const std::vector<Symptom> shown = launch(driver, shortened, confirming_patience, again);
    const std::scoped_lock lock(mutex_);
    std::erase_if(doubtful, [&](const Symptom& symptom) {
      if (std::ranges::find(shown, symptom.id, &Symptom::id) != shown.end()) {
        confirmed_.insert(symptom.id);
        flaky_.erase(symptom.id);
      } else if (std::ranges::any_of(shown, [&](const Symptom& other) {
                   return symptom.edit.place != 0 && other.edit.place == symptom.edit.place &&
                          other.step == symptom.step &&
                          other.edit.hunk.from.contains(symptom.edit.hunk.from);
                 })) {
        varying_.insert(symptom.edit.place);
      }
      return is_confirmed(symptom);
    });
  }
  return doubtful;
}

} // namespace guidart
