#include "guidart/run/runner.h"

#include "guidart/coverage/collector.h"
#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/rip/scripts.h"
#include "guidart/rip/untestable.h"
#include "guidart/run/confirmer.h"
#include "guidart/run/platform.h"
#include "guidart/run/sample.h"
#include "guidart/run/survey.h"
#include "guidart/run/turns.h"

#include <algorithm>
#include <random>

namespace guidart {
namespace {

constexpr double surveying_share = 0.25;
constexpr std::size_t most_additions = 20;

const char* reason_to_skip(const GuiModel& model, const RecordedTest& recorded,
                           const Subject& subject, const RunOptions& options) {
  const auto is_wanted = [&](const Step& step) {
    return step.event != 0 && mentions(model.at(step.event).name, options.grep);
  };
  const bool greps =
      options.grep.empty() || std::ranges::any_of(recorded.trace, is_wanted) ||
      (options.grep.size() >= 6 && to_hex(recorded.test.id()).starts_with(options.grep));
  return options.length != 0 && model.rank_of(recorded.test.events) > options.length
             ? "longer than --length"
         : !greps                                                      ? "not matching --grep"
         : options.only && !options.only->contains(recorded.test.id()) ? "not failed last time"
         : is_avoided(model, recorded, subject.events) ? "avoided in the configuration"
                                                       : nullptr;
}

class Run {
public:
  Run(Baseline& baseline, History& history, const Subject& subject, const RunOptions& options,
      Progress& progress)
      : baseline_(baseline), history_(history), subject_(subject), options_(options),
        progress_(progress) {}

  void run() {
    RunInfo& run = begin();
    const double earlier_seconds = run.seconds;
    const Comparison comparison(baseline_, run, options_.rules, {});
    Confirmer confirmer(baseline_, run, comparison, subject_.pool.shortcut(),
                        {options_.coverage != nullptr, options_.screens != nullptr});
    const auto save = [&] {
      confirmer.store_in(run);
      run.seconds = earlier_seconds + stopwatch_.elapsed().count();
      history_.commit();
      saved_at_ = stopwatch_.elapsed();
    };

    progress_.begin("Running", tests_.size());
    const Sample sample(tests_.size(), run.fingerprint);
    ways_.resize(tests_.size());
    const Turns turns = take_turns(baseline_, tests_, options_, subject_.pool.branches());
    for (std::vector<std::size_t> order = turns.order; !order.empty(); order = to_repeat(run)) {
      const auto run_test = [&](Worker& worker, std::size_t position) {
        if (position >= turns.owed && options_.budget.is_spent()) {
          return options_.nights > 0; // Another worker may still be at tests that are owed.
        }
        const RecordedTest& recorded = tests_[order[position]];
        const Confirmer::Outcome outcome =
            surveyed_.contains(recorded.test.id())
                ? Confirmer::Outcome{.replay = {{recorded.trace}},
                                     .way = {false, subject_.pool.shortcut().obstacle()}}
                : confirmer.run_test(worker, recorded, sample.has(position));
        if (options_.coverage != nullptr) {
          options_.coverage->add(recorded.test.id(), outcome.replay.counters, run.build.files);
        }
        const std::scoped_lock lock(mutex_);
        store(run, order[position], outcome);
        if (stopwatch_.elapsed() - saved_at_ > save_interval) {
          save();
        }
        progress_.advance();
        return !has_failed_enough();
      };
      subject_.pool.for_each(order.size(), run_test, save);
    }
    progress_.finish(counted(done_, "test"));

    explore_additions(run.layout, baseline_.model, subject_, additions_, options_.budget,
                      progress_);
    if (done_ < tests_.size()) {
      const auto waiting = std::ranges::find_if(
          turns.order, [&](std::size_t i) { return ways_[i].count == nullptr; });
      run.night.next_in_turn = options_.nights > 0 ? tests_[*waiting].test.id() : 0;
      run.left_out[has_failed_enough()   ? "past --max-failures"
                   : options_.nights > 0 ? "waiting for their turn, which comes within " +
                                               counted(options_.nights, "night")
                                         : "past the budget"] = tests_.size() - done_;
    }
    run.finished = true;
    save();
  }

private:
  RunInfo& begin() {
    pin_platform(subject_, baseline_.info);
    Reaction start;
    RunInfo run{.lineage = baseline_.info.lineage,
                .started = std::time(nullptr),
                .build = examine(subject_, start),
                .level = options_.level,
                .shard = options_.shard};
    // If the good build loaded without the same requests, what is broken now is a finding.
    if (run.build.held_back != baseline_.info.build.held_back) {
      expect_to_load(run.build);
    }
    run.fingerprint = key_of(fingerprint_of(subject_, run.build), run.lineage,
                             static_cast<std::uint64_t>(run.level));
    // What was counted is kept only at a run's end, so such a run cannot be resumed.
    run.fingerprint = options_.coverage != nullptr
                          ? mix(run.fingerprint, Key{std::random_device()()})
                          : run.fingerprint;
    run.shard.work =
        key_of(run.lineage, static_cast<Key>(run.level), options_.length, options_.grep);
    std::size_t position = 0;
    for (RecordedTest& recorded : baseline_.tests()) {
      if (!recorded.feasible()) {
        continue;
      }
      run.shard.work = key_of(run.shard.work, recorded.test.id(), recorded.trace.back().state);
      if (position++ % run.shard.count + 1 != run.shard.number) {
        ++run.left_out["in other shards"];
      } else if (const char* reason =
                     reason_to_skip(baseline_.model, recorded, subject_, options_)) {
        ++run.left_out[reason];
      } else {
        run.fingerprint = key_of(run.fingerprint, recorded.test.id(), recorded.trace.back().state);
        tests_.push_back(std::move(recorded));
      }
    }
    if (tests_.empty() && run.shard.count == 1) {
      throw ToolError(ExitStatus::cannot_test, "no test is selected",
                      "Loosen --grep, --length or `avoid`.");
    }
    if (start.running() && history_.latest && !history_.latest->finished &&
        history_.latest->fingerprint == run.fingerprint) {
      const auto observed = history_.observations();
      std::erase_if(tests_, [&](const RecordedTest& recorded) {
        return observed.contains(recorded.test.id());
      });
      progress_.begin("Resuming", 0);
      progress_.finish(counted(observed.size(), "test") + " run already");
      return *history_.latest;
    }
    if (start.running()) {
      run.start_on_display = start_on_display(subject_, baseline_.info);
      Survey survey =
          survey_layout(baseline_, subject_, options_.budget.share(surveying_share), progress_);
      run.layout = std::move(survey.layout);
      if (options_.coverage == nullptr && options_.screens == nullptr) {
        surveyed_ = std::move(survey.passed);
      }
    }
    std::ranges::move(notes_on_scripts(baseline_.model, subject_.events),
                      std::back_inserter(run.layout.notes));
    history_.begin(std::move(run));
    return history_.latest.value();
  }

  /// Takes back the results of branches that have lost their credit since.
  std::vector<std::size_t> to_repeat(RunInfo& run) {
    std::vector<std::size_t> order;
    for (std::size_t i = 0;
         i < tests_.size() && !has_failed_enough() && !options_.budget.is_spent(); ++i) {
      if (Way& way = ways_[i]; way.branched && subject_.pool.shortcut().bars(tests_[i].trace)) {
        --*way.count;
        --done_;
        failures_ -= way.failed ? 1 : 0;
        way = {};
        order.push_back(i);
      }
    }
    std::erase_if(run.launched, [](const auto& entry) { return entry.second == 0; });
    progress_.extend(order.size());
    return order;
  }

  void store(RunInfo& run, std::size_t index, const Confirmer::Outcome& outcome) {
    const RecordedTest& recorded = tests_[index];
    ways_[index] = {outcome.way.reason.empty() ? &run.branched : &run.launched[outcome.way.reason],
                    outcome.way.branched, outcome.failed};
    ++*ways_[index].count;
    const Replay& replay = outcome.replay;
    const bool as_recorded =
        replay.observation.trace == recorded.trace && !replay.observation.reaction.failed();
    for (std::size_t step = 0; step < replay.states.size(); ++step) {
      if (replay.states[step].hash() != recorded.trace[step].state) {
        history_.put(replay.states[step]);
      }
    }
    history_.put(recorded.test.id(), as_recorded ? Observation{} : replay.observation);
    if (options_.screens != nullptr) {
      (*options_.screens)[recorded.test.id()] = replay.screen;
    }
    run.ambiguous.insert(replay.ambiguous.begin(), replay.ambiguous.end());
    if (outcome.addition && additions_.size() < most_additions && !outcome.addition->empty() &&
        !baseline_.model.at(outcome.addition->back()).opens_window()) {
      additions_.push_back(*outcome.addition);
    }
    failures_ += outcome.failed ? 1 : 0;
    ++done_;
  }

  [[nodiscard]] bool has_failed_enough() const {
    return options_.most_failures != 0 && failures_ >= options_.most_failures;
  }

  Baseline& baseline_;
  History& history_;
  const Subject& subject_;
  const RunOptions& options_;
  Progress& progress_;
  Budget stopwatch_;
  std::vector<RecordedTest> tests_;
  /// Tests that have passed already, in the survey.
  std::set<Key> surveyed_;

  /// How a test was run, and the count that it is part of.
  struct Way {
    std::size_t* count = nullptr;
    bool branched = false;
    bool failed = false;
  };

  std::mutex mutex_;
  std::vector<Way> ways_;
  Budget::Seconds saved_at_{};
  std::size_t done_ = 0;
  std::size_t failures_ = 0;
  /// Sequences that show new widgets which the survey of the windows could not see.
  std::vector<std::vector<Key>> additions_;
};

} // namespace

void run_suite(Baseline& baseline, History& history, const Subject& subject,
               const RunOptions& options, Progress& progress) {
  Run(baseline, history, subject, options, progress).run();
}

} // namespace guidart
