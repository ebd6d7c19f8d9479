#include "guidart/run/recorder.h"

#include "guidart/generate/prefix_order.h"
#include "guidart/run/illustration.h"
#include "guidart/run/sample.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace guidart {
namespace {

constexpr int most_launches = 4;
constexpr int most_launches_against_a_branch = 10;
constexpr int rounds_for_noise = 6;
constexpr std::size_t most_discoveries = 100;

bool is_same_step(const Step& one, const Step& other) {
  return one.event == other.event && one.ending == other.ending;
}

bool took_same_steps(const Trace& left, const Trace& right) {
  return std::ranges::equal(left, right, is_same_step);
}

} // namespace

Recorder::Recorder(Baseline& draft, Pool& pool, Progress& progress, Budget budget, Aliases aliases)
    : draft_(draft), pool_(pool), progress_(progress), budget_(budget),
      aliases_(std::move(aliases)), noise_(draft.info.masks) {
  draft.for_each_widget([this](const Placed& placed) { noise_.remember(placed); });
}

std::size_t Recorder::record(const std::vector<TestCase>& tests) {
  // Each paired event is seen from a fresh start, so that its branches have something to agree
  // with.
  std::vector<TestCase> single;
  std::vector<TestCase> longer;
  std::ranges::partition_copy(
      tests, std::back_inserter(single), std::back_inserter(longer), [&](const TestCase& test) {
        return draft_.model.rank_of(test.events) <= 1 &&
               (test.events.empty() || draft_.model.at(test.events[0]).use != Use::alone);
      });
  std::vector<RecordedTest> branched;
  std::size_t done = record_all(single, false, branched);
  if (pool_.branches()) {
    std::vector<TestCase> ordered;
    for (const std::size_t i : prefix_order(draft_.model, longer, draft_.info.size.seed)) {
      ordered.push_back(std::move(longer[i]));
    }
    longer = std::move(ordered);
  }
  // A budget is shared between the longer tests and the search for noise.
  std::span<const TestCase> rest = longer;
  for (int round = 0; round < rounds_for_noise && pool_.branches() && !single.empty() &&
                      rest.size() >= single.size();
       ++round) {
    look_for_rare_noise(single);
    done += record_all(rest.first(single.size()), true, branched);
    rest = rest.subspan(single.size());
  }
  done += record_all(rest, true, branched);

  std::vector<TestCase> discredited;
  for (RecordedTest& recorded : branched) {
    if (pool_.shortcut().bars(recorded.trace)) {
      // Should the budget end first, `record --missing` makes up for it.
      recorded.stale = true;
      draft_.put(recorded);
      discredited.push_back(recorded.test);
    }
  }
  progress_.extend(discredited.size());
  record_all(discredited, false, branched);
  return tests.size() - done;
}

std::size_t Recorder::record_all(std::span<const TestCase> tests, bool may_branch,
                                 std::vector<RecordedTest>& branched) {
  std::atomic<std::size_t> done = 0;
  const Sample sample(tests.size(), draft_.info.size.seed);
  pool_.for_each(
      tests.size(),
      [&](Worker& worker, std::size_t index) {
        const TestCase& test = tests[index];
        // However small the budget, a baseline has its start state.
        if (budget_.is_spent() && !test.events.empty()) {
          return false;
        }
        const std::optional<Journey> journey = may_branch ? branch(worker, test) : std::nullopt;
        const bool is_believed = journey && !sample.has(index) && is_familiar(*journey);
        const RecordedTest recorded =
            is_believed ? keep(test, *journey) : record_fresh(worker, test, journey);
        const std::scoped_lock lock(mutex_);
        draft_.put(recorded);
        if (is_believed) {
          branched.push_back(recorded);
        }
        if (budget_.elapsed() - saved_at_ > save_interval) {
          save();
        }
        ++done;
        progress_.advance();
        return true;
      },
      [&] {
        for (KnownProblem& problem : std::exchange(problems_, {})) {
          draft_.model.add_problem(std::move(problem));
        }
        save();
        draft_.commit();
      });
  return done;
}

/// A value that is one of a few, such as the toss of a coin, may well be the same in two launches.
/// Without branching, the longer tests repeat each event's launch often enough to show it.
void Recorder::look_for_rare_noise(const std::vector<TestCase>& tests) {
  pool_.renew();
  pool_.for_each(tests.size(), [&](Worker& worker, std::size_t i) {
    if (const std::optional<Journey> journey = branch(worker, tests[i]);
        journey && !is_familiar(*journey)) {
      record_fresh(worker, tests[i], journey);
    }
    return !budget_.is_spent();
  });
}

std::vector<std::vector<Key>> Recorder::take_discoveries() {
  std::ranges::sort(discoveries_, {}, [](const std::vector<Key>& events) {
    return std::pair(events.size(), events);
  });
  return std::exchange(discoveries_, {});
}

std::optional<Journey> Recorder::branch(Worker& worker, const TestCase& test) {
  const Budget stopwatch;
  Journey journey;
  const auto job = [&](Driver& driver) {
    journey = travel(driver, draft_.model, test.events, aliases_);
    photograph(driver, journey);
  };
  if (!worker.try_branching(job).branched) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex_);
  branches_ = {branches_.time + stopwatch.elapsed(), branches_.tests + 1};
  return journey;
}

bool Recorder::is_familiar(const Journey& journey) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t step = 0; step < journey.states.size(); ++step) {
    const State& state = journey.states[step];
    const std::vector<Key> events = events_of(journey.trace, step);
    const auto first = first_states_.find(TestCase{events}.id());
    if (first == first_states_.end()
            ? !noise_.is_familiar(state, events)
            : first->second != state.hash() &&
                  !noise_.agree(*draft_.state(first->second), state, events)) {
      return false;
    }
  }
  return journey.reaction.ending != Ending::exited || exits_.contains(journey.trace.back().event);
}

RecordedTest Recorder::record_fresh(Worker& worker, const TestCase& test,
                                    const std::optional<Journey>& branched) {
  const Journey first = launch(worker.fresh(), test);
  if (!first.complete) {
    return {test};
  }
  const bool is_novel = shows_novelty(first);
  photograph(worker.fresh(), first);
  // A new value may be noise, and an end may be chance. A branch that agrees is a second launch.
  std::optional<std::size_t> parting = branched ? parting_of(first, *branched) : std::nullopt;
  bool doubtful = (!branched && is_novel) || first.reaction.ending == Ending::crashed;
  doubtful |= take_in(first);
  for (int launches = 1; (doubtful && launches < most_launches) ||
                         (parting && launches < most_launches_against_a_branch);
       ++launches) {
    const Journey again = launch(worker.fresh(), test);
    if (!took_same_steps(first.trace, again.trace)) {
      return {test};
    }
    doubtful = take_in(again);
    // The branch is to blame only for as long as the fresh starts agree with each other.
    parting = parting && !parting_of(first, again) ? parting_of(first, *branched) : std::nullopt;
  }
  if (parting) {
    worker.renew();
    distrust(*parting > 0 ? first.trace[*parting].event : 0);
  } else if (branched && branched->complete) {
    keep(test, *branched);
  }
  return keep(test, first);
}

void Recorder::photograph(Driver& driver, const Journey& journey) {
  if (journey.complete && journey.reaction.running() && album_.wants(journey.states.back())) {
    draft_.states().put_screenshot(journey.trace.back().state,
                                   take_screenshot(driver, journey.session->scene()));
  }
}

RecordedTest Recorder::keep(const TestCase& test, const Journey& journey) {
  if (!journey.complete) {
    return {test};
  }
  const std::scoped_lock lock(mutex_);
  for (std::size_t step = 0; step < journey.states.size(); ++step) {
    draft_.put(journey.states[step]);
    noise_.remember(journey.states[step], events_of(journey.trace, step));
  }
  if (journey.reaction.running()) {
    note_windows(test, journey.states.back());
  }
  return {test, journey.trace};
}

std::optional<std::size_t> Recorder::parting_of(const Journey& one, const Journey& other) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t step = 0; step < one.trace.size(); ++step) {
    if (step >= other.trace.size() || !is_same_step(one.trace[step], other.trace[step]) ||
        (step < one.states.size() &&
         !noise_.agree(one.states[step], other.states[step], events_of(one.trace, step)))) {
      return step;
    }
  }
  return std::nullopt;
}

void Recorder::distrust(Key event) {
  // The start comes before any fork, so a difference there is chance.
  if (event != 0) {
    const std::scoped_lock lock(mutex_);
    draft_.info.unbranched.merge(pool_.shortcut().note_mismatch(event));
  }
}

Journey Recorder::launch(Driver& driver, const TestCase& test) {
  const Budget stopwatch;
  Journey journey = travel(driver, draft_.model, test.events, aliases_);
  const std::scoped_lock lock(mutex_);
  launches_ = {launches_.time + stopwatch.elapsed(), launches_.tests + 1};
  if (journey.reaction.ending == Ending::exited) {
    exits_.insert(journey.trace.back().event);
  }
  if (std::optional<KnownProblem> problem = journey.problem()) {
    problems_.push_back(std::move(*problem));
  }
  return journey;
}

bool Recorder::shows_novelty(const Journey& journey) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t step = 0; step < journey.states.size(); ++step) {
    const std::vector<Key> events = events_of(journey.trace, step);
    if (!first_states_.contains(TestCase{events}.id()) &&
        noise_.is_novel(journey.states[step], events)) {
      return true;
    }
  }
  return false;
}

bool Recorder::take_in(const Journey& journey) {
  const std::scoped_lock lock(mutex_);
  bool learnt = false;
  for (std::size_t step = 0; step < journey.states.size(); ++step) {
    const State& state = journey.states[step];
    const std::vector<Key> events = events_of(journey.trace, step);
    const auto [first, is_first] = first_states_.emplace(TestCase{events}.id(), state.hash());
    if (is_first) {
      draft_.put(state);
    } else if (first->second != state.hash()) {
      learnt |= noise_.compare(*draft_.state(first->second), state, events);
    }
  }
  return learnt;
}

void Recorder::note_windows(const TestCase& test, const State& state) {
  for (const Placed& placed : state.widgets()) {
    if (placed.parent == 0 && placed.widget->is("visible") &&
        windows_seen_.size() < most_discoveries &&
        draft_.model.find(in_setup(event_id(placed.key, "close"),
                                   draft_.model.setup_of(test.events))) == nullptr &&
        windows_seen_.insert(placed.key).second) {
      discoveries_.push_back(test.events);
    }
  }
}

void Recorder::save() {
  draft_.info.masks = noise_.masks().all();
  if (const Cost& cost = branches_.tests > 0 && pool_.branches() ? branches_ : launches_;
      cost.tests > 0) {
    draft_.info.seconds_per_launch = cost.time.count() / static_cast<double>(cost.tests);
  }
  draft_.checkpoint();
  saved_at_ = budget_.elapsed();
}

} // namespace guidart
