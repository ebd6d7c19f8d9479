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

} // namespace

Confirmer::Confirmer(Baseline& baseline, const RunInfo& run, const Comparison& comparison)
    : baseline_(baseline), layout_(run.layout), comparison_(comparison), flaky_(run.flaky),
      varying_(run.varying) {}

Confirmer::Outcome Confirmer::run_test(Driver& driver, const RecordedTest& recorded) {
  if (std::optional<Replay> known = known_dead_end(recorded)) {
    return {std::move(*known), true};
  }
  Outcome outcome;
  std::vector<Symptom> symptoms = launch(driver, recorded, patience_for(recorded), outcome.replay);
  const Trace& trace = outcome.replay.observation.trace;
  const auto is_dead_end = [&] {
    return std::ranges::any_of(symptoms, is_hang) || outcome.replay.states.empty();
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
      outcome.replay = std::move(again);
    }
  }
  settle(driver, recorded, claim_unsettled(symptoms));

  const std::scoped_lock lock(mutex_);
  if (is_dead_end() && dead_events_.contains(trace.back().event)) {
    dead_ends_.emplace(TestCase{events_of(trace, trace.size())}.id(), outcome.replay);
  }
  for (const Symptom& symptom : symptoms) {
    outcome.failed |= !flaky_.contains(symptom.id);
    const Difference& difference = symptom.edit.difference;
    if (difference.property == presence && difference.actual == "yes" && is_confirmed(symptom) &&
        additions_.insert(difference.key).second) {
      outcome.addition = events_of(trace, symptom.step);
    }
  }
  return outcome;
}

void Confirmer::store_in(RunInfo& run) {
  const std::scoped_lock lock(mutex_);
  run.flaky = flaky_;
  run.varying = varying_;
}

std::vector<Symptom> Confirmer::launch(Driver& driver, const RecordedTest& recorded,
                                       double patience, Replay& replay) const {
  replay = replay_test(driver, baseline_, layout_, recorded, patience);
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

void Confirmer::settle(Driver& driver, const RecordedTest& recorded,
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
  const std::scoped_lock lock(mutex_);
  for (const Symptom& symptom : doubtful) {
    if (!is_confirmed(symptom)) {
      flaky_.insert(symptom.id);
    }
  }
}

} // namespace guidart
