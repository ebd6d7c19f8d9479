#include "guidart/study/screens.h"

#include "guidart/run/illustration.h"
#include "guidart/run/platform.h"
#include "guidart/run/replayer.h"
#include "guidart/run/runner.h"
#include "guidart/run/turns.h"

namespace guidart {
namespace {

Screens screens_of(Baseline& baseline, const Subject& subject,
                   const std::vector<RecordedTest>& tests, Progress& progress) {
  const std::vector<std::size_t> order = take_turns(baseline, tests, {}, true).order;
  Screens screens;
  std::mutex mutex;
  subject.pool.renew();
  subject.pool.for_each(order.size(), [&](Worker& worker, std::size_t i) {
    const RecordedTest& recorded = tests[order[i]];
    Key hash = 0;
    const auto photograph = [&](Driver& driver) {
      const Replay replay = replay_test(driver, baseline, {}, recorded, 1);
      hash = replay.observation.reaction.running() ? driver.screen_hash() : 0;
    };
    if (!worker.try_branching(photograph).branched) {
      photograph(worker.fresh());
    }
    const std::scoped_lock lock(mutex);
    screens[recorded.test.id()] = hash;
    progress.advance();
    return true;
  });
  return screens;
}

Screenshot last_screenshot(Driver& driver, Baseline& baseline, const RecordedTest& recorded) {
  Screenshot screenshot;
  replay_test(driver, baseline, {}, recorded, 1, [&](const Replay& replay, const Scene& scene) {
    if (replay.states.size() == recorded.trace.size()) {
      screenshot = take_screenshot(driver, scene);
    }
  });
  return shows_nothing(screenshot.picture) ? Screenshot{no_picture()} : screenshot;
}

} // namespace

Screens steady_screens(Baseline& baseline, const Subject& subject, const std::set<Key>& tests,
                       Progress& progress) {
  pin_platform(subject, baseline.info);
  std::vector<RecordedTest> recorded = baseline.tests();
  std::erase_if(recorded, [&](const RecordedTest& any) { return !tests.contains(any.test.id()); });
  Screens steady = screens_of(baseline, subject, recorded, progress);
  const Screens again = screens_of(baseline, subject, recorded, progress);
  std::erase_if(steady,
                [&](const auto& screen) { return again.at(screen.first) != screen.second; });
  return steady;
}

std::optional<Screenshot> steady_screenshot(Baseline& baseline, const Subject& subject, Key test) {
  pin_platform(subject, baseline.info);
  const std::vector<RecordedTest> tests = baseline.tests();
  const auto recorded =
      std::ranges::find(tests, test, [](const RecordedTest& any) { return any.test.id(); });
  std::array<Screenshot, 2> taken;
  subject.pool.for_each(taken.size(), [&](Worker& worker, std::size_t i) {
    taken.at(i) = last_screenshot(worker.fresh(), baseline, *recorded);
    return true;
  });
  return taken[0].picture.pixels == taken[1].picture.pixels ? std::optional(std::move(taken[0]))
                                                            : std::nullopt;
}

} // namespace guidart
