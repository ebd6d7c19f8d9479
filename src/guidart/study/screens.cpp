#include "guidart/study/screens.h"

#include "guidart/run/platform.h"
#include "guidart/run/replayer.h"
#include "guidart/run/runner.h"
#include "guidart/run/turns.h"

namespace guidart {
namespace {

constexpr std::size_t most_other_screens = 3;

Picture last_screen(Driver& driver, Baseline& baseline, const RecordedTest& recorded) {
  const Replay replay = replay_test(driver, baseline, {}, recorded, 1);
  return replay.observation.reaction.running() ? driver.picture()
                                               : Picture{1, 1, std::string(4, '\0')};
}

/// Calls `visit` with each test and the hash of its screen, one at a time, until it returns false.
void for_each_screen(Baseline& baseline, const Subject& subject, const std::set<Key>& wanted,
                     const std::function<bool(Key, Key)>& visit) {
  pin_platform(subject, baseline.info);
  std::vector<RecordedTest> tests = baseline.tests();
  std::erase_if(tests, [&](const RecordedTest& any) { return !wanted.contains(any.test.id()); });
  const std::vector<std::size_t> order = take_turns(baseline, tests, {}, true).order;
  std::mutex mutex;
  subject.pool.for_each(order.size(), [&](Worker& worker, std::size_t i) {
    const RecordedTest& recorded = tests[order[i]];
    Key hash = 0;
    const auto photograph = [&](Driver& driver) {
      hash = key_of(last_screen(driver, baseline, recorded).pixels);
    };
    if (!worker.try_branching(photograph).branched) {
      photograph(worker.fresh());
    }
    const std::scoped_lock lock(mutex);
    return visit(recorded.test.id(), hash);
  });
}

} // namespace

Screens steady_screens(Baseline& baseline, const Subject& subject, const std::set<Key>& tests,
                       Progress& progress) {
  Screens first;
  Screens steady;
  for (int round = 0; round < 2; ++round) {
    subject.pool.renew();
    for_each_screen(baseline, subject, tests, [&](Key test, Key hash) {
      if (const auto [seen, is_first] = first.emplace(test, hash);
          !is_first && seen->second == hash) {
        steady[test] = hash;
      }
      progress.advance();
      return true;
    });
  }
  return steady;
}

std::vector<Key> tests_with_other_screens(Baseline& baseline, const Subject& subject,
                                          const std::set<Key>& tests, const Screens& good) {
  std::vector<Key> differing;
  for_each_screen(baseline, subject, tests, [&](Key test, Key hash) {
    if (good.contains(test) && good.at(test) != hash) {
      differing.push_back(test);
    }
    return differing.size() < most_other_screens;
  });
  return differing;
}

Picture screen_after(Baseline& baseline, const Subject& subject, Key test) {
  pin_platform(subject, baseline.info);
  const std::vector<RecordedTest> tests = baseline.tests();
  const auto recorded =
      std::ranges::find(tests, test, [](const RecordedTest& any) { return any.test.id(); });
  Picture picture;
  subject.pool.with_driver(
      [&](Driver& driver) { picture = last_screen(driver, baseline, *recorded); });
  return picture;
}

} // namespace guidart
