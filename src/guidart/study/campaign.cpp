#include "guidart/study/campaign.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/report/pictures.h"
#include "guidart/study/screens.h"
#include "guidart/study/source_copy.h"
#include "guidart/study/trial.h"

namespace guidart {
namespace {

// For a fault that was found, the screens only say whether a user could have seen it too.
constexpr std::size_t most_finders_photographed = 100;

class FaultBench {
public:
  FaultBench(Campaign& campaign, const std::vector<PoolTest>& pool)
      : campaign_(campaign), pool_(pool) {
    campaign.with_build([&](const Subject& subject) {
      Reaction start;
      sound_files_ = last_files_ = examine(subject, start).files;
      if (campaign.checks_screens) {
        learn_screens(subject);
      }
    });
  }

  FaultResult result_of(const Fault& fault) {
    std::optional<FaultResult> result = campaign_.file.fault(fault.id());
    if (!result) {
      result = {fault.id(), fault.kind, fault.place, fault.diff};
      const ChangedFiles faulty(campaign_.directory, fault.files);
      test(fault, *result);
      photograph(fault, *result);
    } else if (wants_screens(*result)) {
      const ChangedFiles faulty(campaign_.directory, fault.files);
      if (campaign_.builder.build().failure.empty()) {
        photograph(fault, *result);
      }
    } else {
      return *result;
    }
    confirm_screens(*result);
    campaign_.file.put(*result);
    return *result;
  }

private:
  void learn_screens(const Subject& subject) {
    if (!campaign_.file.screens()) {
      std::set<Key> tests;
      std::ranges::transform(pool_, std::inserter(tests, tests.end()), &PoolTest::id);
      campaign_.progress.begin("Screens", 2 * tests.size());
      const Screens screens =
          steady_screens(campaign_.baseline, subject, tests, campaign_.progress);
      campaign_.progress.finish(counted(screens.size(), "test") + " always show the same");
      campaign_.file.put(screens);
    }
    screens_ = campaign_.file.screens().value();
  }

  void test(const Fault& fault, FaultResult& result) {
    const Budget stopwatch;
    if (!campaign_.builder.build().failure.empty()) {
      result.discarded = "it does not compile";
    } else if (fault.reaching_tests.empty()) {
      result.cells.resize(pool_.size());
    } else {
      run_tests(fault, result);
    }
    result.seconds = stopwatch.elapsed().count();
  }

  void run_tests(const Fault& fault, FaultResult& result) {
    const fs::path scratch = campaign_.builder.scratch() / "history.db";
    fs::remove(scratch);
    History history(scratch, Database::Access::write);
    try {
      campaign_.with_build([&](const Subject& subject) {
        try_fault(campaign_.baseline, history, subject, campaign_.rules, pool_, fault, result);
      });
    } catch (const ToolError& error) {
      if (error.status() == ExitStatus::interrupted) {
        throw;
      }
      result.discarded = std::string("it cannot be tested: ") + error.what();
      return;
    }
    // The file may belong to another program, or the build may not know that it depends on it.
    const auto& files = history.latest->build.files;
    if (fault.kind != FaultClass::patch && !result.is_found() &&
        (files == last_files_ || files == sound_files_)) {
      result.discarded = "it does not change the application";
    }
    last_files_ = files;
  }

  [[nodiscard]] bool wants_screens(const FaultResult& result) const {
    return campaign_.checks_screens && result.discarded.empty() && !result.has_failed() &&
           result.screen == FaultResult::Screen::unchecked;
  }

  /// With the faulty build.
  void photograph(const Fault& fault, FaultResult& result) {
    if (!wants_screens(result)) {
      return;
    }
    std::set<Key> finders;
    for (std::size_t i = 0; i < pool_.size() && finders.size() < most_finders_photographed; ++i) {
      if ((result.cells[i] & any_oracle) != 0) {
        finders.insert(pool_[i].id);
      }
    }
    campaign_.with_build([&](const Subject& subject) {
      const std::vector<Key> differing =
          tests_with_other_screens(campaign_.baseline, subject,
                                   result.is_found() ? finders : fault.reaching_tests, screens_);
      result.screen = result.is_found() && !differing.empty() ? FaultResult::Screen::differs
                                                              : FaultResult::Screen::same;
      for (const Key test : result.is_found() ? std::vector<Key>{} : differing) {
        Picture picture = screen_after(campaign_.baseline, subject, test);
        if (picture.pixels == screen_after(campaign_.baseline, subject, test).pixels) {
          suspects_[test] = std::move(picture);
        }
      }
    });
  }

  /// A miss counts only if two fresh starts of each build agree on it.
  void confirm_screens(FaultResult& result) {
    if (!suspects_.empty() && campaign_.builder.build().failure.empty()) {
      campaign_.with_build([&](const Subject& subject) {
        for (const auto& [test, faulty] : suspects_) {
          const Picture good = screen_after(campaign_.baseline, subject, test);
          if (good.pixels != faulty.pixels &&
              good.pixels == screen_after(campaign_.baseline, subject, test).pixels) {
            result.screen = FaultResult::Screen::differs;
            result.screen_test = test;
            result.good_picture = to_png(cropped(good));
            result.faulty_picture = to_png(cropped(faulty));
          }
        }
      });
    }
    suspects_.clear();
  }

  Campaign& campaign_;
  const std::vector<PoolTest>& pool_;
  std::map<std::string, std::string> sound_files_;
  std::map<std::string, std::string> last_files_;
  Screens screens_;
  /// The screens of the latest fault that no oracle objects to, and that are not the sound build's.
  std::map<Key, Picture> suspects_;
};

} // namespace

void Campaign::run(const FaultList& list, Study& study) {
  FaultBench bench(*this, study.ground.pool);
  std::vector<std::size_t> own;
  for (std::size_t i = study.shard.number - 1; i < list.faults.size(); i += study.shard.count) {
    own.push_back(i);
  }
  study.waiting = own.size();
  progress.begin("Seeding", own.size());
  for (const std::size_t position : own) {
    const auto& tries = list.faults[position];
    if (budget.is_spent() && !file.fault(tries.front()().id())) {
      continue;
    }
    for (const std::function<Fault()>& make : tries) {
      if (study.faults.emplace_back(bench.result_of(make())).discarded.empty()) {
        break;
      }
    }
    --study.waiting;
    progress.advance();
  }
  file.put(study);
  progress.finish(counted(own.size() - study.waiting, "fault"));
}

} // namespace guidart
