#include "guidart/run/recording.h"

#include "guidart/model/text.h"
#include "guidart/rip/untestable.h"
#include "guidart/run/platform.h"
#include "guidart/run/recorder.h"
#include "guidart/run/survey.h"

#include <algorithm>
#include <fmt/core.h>
#include <random>
#include <utility>

namespace guidart {
namespace {

constexpr double ripping_share = 0.5;
constexpr int most_rounds = 4;

BuildFacts examine_good_build(const Subject& subject) {
  Reaction reaction;
  BuildFacts build = examine(subject, reaction);
  if (!reaction.running()) {
    fail_to_start(reaction);
  }
  expect_to_load(build);
  return build;
}

/// Rips into `model` on the platform that suits the build, and says in `info` which that is.
std::unique_ptr<Ripper> rip_into(GuiModel& model, BaselineInfo& info, const Subject& subject,
                                 const BuildFacts& on_display, const Budget& budget,
                                 Progress& progress) {
  progress.begin("Ripping", 0);
  info = choose_platform(subject, on_display);
  std::unique_ptr<Ripper> ripper;
  do {
    model = {};
    // A second attempt must not find the budget spent.
    ripper =
        std::make_unique<Ripper>(model, subject.pool, subject.events, progress, budget.again());
    const Budget stopwatch;
    ripper->rip();
    info.seconds_per_launch = stopwatch.elapsed().count() *
                              static_cast<double>(subject.pool.workers()) /
                              static_cast<double>(ripper->launches());
  } while (!confirm_platform(subject, model,
                             budget.is_spent() ? std::vector<Key>{} : ripper->idle_events(),
                             on_display, info));
  progress.finish(fmt::format("{}, {}, {}", counted(model.window_count(), "window"),
                              counted(model.catalog.widgets().size(), "widget"),
                              counted(model.events().size(), "event")));
  return ripper;
}

/// A sample is drawn anew whenever the model grows. What is recorded of an earlier one counts.
std::vector<TestCase> missing_tests(Baseline& draft) {
  const auto part_of = [&](const TestCase& test) {
    return std::pair(test.events.size(),
                     !test.events.empty() && draft.model.at(test.events.back()).opens_window());
  };
  // Noise is learnt against the start state, so each shard needs that.
  const auto is_own = [&shard = draft.info.shard](const TestCase& test) {
    return test.events.empty() || test.id() % shard.count + 1 == shard.number;
  };
  const std::vector<TestCase> suite = generate_suite(draft.model, draft.info.size);
  std::map<std::pair<std::size_t, bool>, std::ptrdiff_t> room;
  for (const TestCase& test : suite) {
    ++room[part_of(test)];
  }
  std::vector<TestCase> missing;
  std::unordered_set<Key> recorded;
  for (const RecordedTest& known : draft.tests()) {
    recorded.insert(known.test.id());
    --room[part_of(known.test)];
    if (known.stale) {
      missing.push_back(known.test);
    }
  }
  std::ranges::copy_if(suite, std::back_inserter(missing), [&](const TestCase& test) {
    return !recorded.contains(test.id()) &&
           (room[part_of(test)]-- > 0 || draft.model.is_listed(test.events)) && is_own(test);
  });
  std::ranges::stable_sort(missing, {},
                           [&](const TestCase& test) { return draft.model.rank_of(test.events); });
  return missing;
}

void record_suite(Baseline& draft, Ripper& ripper, Recorder& recorder, Progress& progress) {
  std::vector<TestCase> tests = missing_tests(draft);
  progress.begin("Recording", tests.size());
  for (int round = 1; !tests.empty(); ++round) {
    draft.commit();
    recorder.trust(ripper.sights());
    draft.info.unrecorded = recorder.record(tests);
    const std::vector<std::vector<Key>> discoveries = recorder.take_discoveries();
    const bool is_shard = draft.info.shard.count > 1;
    if (is_shard) {
      std::ranges::copy(discoveries, std::back_inserter(draft.info.discoveries));
    }
    if (draft.info.unrecorded > 0 || discoveries.empty() || round == most_rounds || is_shard) {
      break;
    }
    ripper.explore_after(discoveries);
    tests = missing_tests(draft);
    progress.extend(tests.size());
  }
  const std::vector<RecordedTest> recorded = draft.tests();
  if (std::ranges::none_of(recorded, &RecordedTest::stale)) {
    draft.info.accepted.clear();
  }
  const auto feasible =
      static_cast<std::size_t>(std::ranges::count_if(recorded, &RecordedTest::feasible));
  progress.finish(
      fmt::format("{}, {} infeasible", counted(feasible, "test"), recorded.size() - feasible));
}

} // namespace

GuiModel rip_application(const Folder& folder, const Subject& subject, const Budget& budget,
                         Progress& progress) {
  BaselineInfo info;
  GuiModel model;
  rip_into(model, info, subject, examine_good_build(subject), budget, progress);
  folder.save_model(model, info);
  return model;
}

void record_baseline(const Folder& folder, const Subject& subject, const SuiteSize& size,
                     const Budget& budget, Progress& progress, Shard shard) {
  const BuildFacts build = examine_good_build(subject);
  shard.work = key_of(size.windows, size.seed);
  for (const auto& [length, count] : size.sequences) {
    shard.work = key_of(shard.work, length, count);
  }
  const Key fingerprint =
      key_of(fingerprint_of(subject, build), shard.work, shard.number, shard.count);
  std::unique_ptr<Baseline> draft = folder.open_draft(Folder::Start::empty, fingerprint);
  const Budget ripping = budget.share(ripping_share);
  std::unique_ptr<Ripper> ripper;
  if (BaselineInfo& info = draft->info; draft->model.events().empty()) {
    ripper = rip_into(draft->model, info, subject, build, ripping, progress);
    std::random_device random;
    info.lineage = key_of(random(), random());
    info.fingerprint = fingerprint;
    info.size = size;
    info.shard = shard;
  } else {
    pin_platform(subject, info);
    ripper =
        std::make_unique<Ripper>(draft->model, subject.pool, subject.events, progress, ripping);
    progress.begin("Resuming", 0);
    progress.finish(counted(draft->tests().size(), "test") + " recorded already");
  }
  Recorder recorder(*draft, subject.pool, progress, budget);
  record_suite(*draft, *ripper, recorder, progress);
  folder.publish(std::move(draft));
}

void record_missing(const Folder& folder, const Subject& subject, const Budget& budget,
                    Progress& progress) {
  const BaselineInfo info = folder.open_baseline()->info;
  pin_platform(subject, info);
  const Key fingerprint =
      key_of(fingerprint_of(subject, examine_good_build(subject)), info.lineage, "missing");
  std::unique_ptr<Baseline> draft = folder.open_draft(Folder::Start::from_baseline, fingerprint);
  const Layout layout =
      survey_layout(*draft, subject, budget.share(ripping_share), progress).layout;
  if (!layout.extended.events().empty()) {
    draft->model = layout.extended;
  }
  Recorder recorder(*draft, subject.pool, progress, budget, layout.aliases);
  // An event that is known and has no test is worth more than one that is not explored yet.
  std::vector<TestCase> single = missing_tests(*draft);
  std::erase_if(single,
                [&](const TestCase& test) { return draft->model.rank_of(test.events) > 1; });
  if (!single.empty()) {
    progress.begin("Recording", single.size());
    progress.finish(counted(single.size() - recorder.record(single), "single event"));
  }
  Ripper ripper(draft->model, subject.pool, subject.events, progress, budget, layout.aliases);
  draft->info.unrecorded = 0;
  if (!draft->info.discoveries.empty()) {
    progress.begin("Ripping", 0);
    ripper.explore_after(std::exchange(draft->info.discoveries, {}));
    progress.finish(counted(draft->model.events().size(), "event"));
  }
  ripper.catch_up();
  record_suite(*draft, ripper, recorder, progress);
  folder.publish(std::move(draft));
}

} // namespace guidart
