#include "guidart/run/recorder.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace guidart {
namespace {

constexpr int most_launches = 4;
constexpr std::size_t most_discoveries = 100;

bool took_same_steps(const Trace& left, const Trace& right) {
  return std::ranges::equal(left, right, [](const Step& one, const Step& other) {
    return one.event == other.event && one.ending == other.ending;
  });
}

} // namespace

Recorder::Recorder(Baseline& draft, Pool& pool, Progress& progress, Budget budget, Aliases aliases)
    : draft_(draft), pool_(pool), progress_(progress), budget_(budget),
      aliases_(std::move(aliases)), noise_(draft.info.masks) {}

std::size_t Recorder::record(const std::vector<TestCase>& tests) {
  std::atomic<std::size_t> done = 0;
  pool_.for_each(
      tests.size(),
      [&](Driver& driver, std::size_t index) {
        // However small the budget, a baseline has its start state.
        if (budget_.is_spent() && !tests[index].events.empty()) {
          return false;
        }
        const RecordedTest recorded = record_one(driver, tests[index]);
        const std::scoped_lock lock(mutex_);
        draft_.put(recorded);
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
  return tests.size() - done;
}

std::vector<std::vector<Key>> Recorder::take_discoveries() {
  std::ranges::sort(discoveries_, {}, [](const std::vector<Key>& events) {
    return std::pair(events.size(), events);
  });
  return std::exchange(discoveries_, {});
}

RecordedTest Recorder::record_one(Driver& driver, const TestCase& test) {
  const Journey first = launch(driver, test);
  if (!first.complete) {
    return {test};
  }
  // A new value may be noise, and an end may be chance.
  bool doubtful = shows_novelty(first) || first.reaction.ending == Ending::crashed;
  doubtful |= take_in(first);
  for (int launches = 1; doubtful && launches < most_launches; ++launches) {
    const Journey again = launch(driver, test);
    if (!took_same_steps(first.trace, again.trace)) {
      return {test};
    }
    doubtful = take_in(again);
  }
  const std::scoped_lock lock(mutex_);
  for (std::size_t step = 0; step < first.states.size(); ++step) {
    draft_.put(first.states[step]);
    noise_.remember(first.states[step], events_of(first.trace, step));
  }
  if (first.reaction.running()) {
    note_windows(test, first.states.back());
  }
  return {test, first.trace};
}

Journey Recorder::launch(Driver& driver, const TestCase& test) {
  const Budget stopwatch;
  Journey journey = travel(driver, draft_.model, test.events, aliases_);
  const std::scoped_lock lock(mutex_);
  launch_time_ += stopwatch.elapsed();
  ++launches_;
  if (journey.reaction.failed()) {
    problems_.push_back({events_of(journey.trace, journey.trace.size()), journey.reaction});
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
        draft_.model.find(event_id(placed.key, "close")) == nullptr &&
        windows_seen_.insert(placed.key).second) {
      discoveries_.push_back(test.events);
    }
  }
}

void Recorder::save() {
  draft_.info.masks = noise_.masks().all();
  if (launches_ > 0) {
    draft_.info.seconds_per_launch = launch_time_.count() / static_cast<double>(launches_);
  }
  draft_.checkpoint();
  saved_at_ = budget_.elapsed();
}

} // namespace guidart
