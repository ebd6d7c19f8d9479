#include "guidart/study/campaign.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/report/pictures.h"
#include "guidart/rip/moves.h"
#include "guidart/study/screens.h"
#include "guidart/study/source_copy.h"
#include "guidart/study/trial.h"

namespace guidart {
namespace {

constexpr std::size_t most_suspects = 3;

/// By test: screens that no oracle objects to, and that were not the sound build's.
using Suspects = std::map<Key, Screenshot>;

class FaultBench {
public:
  FaultBench(Campaign& campaign, const Groundwork& ground)
      : campaign_(campaign), pool_(ground.pool) {
    campaign.with_build([&](const Subject& subject) {
      Reaction start;
      sound_files_ = last_files_ = examine(subject, start).files;
      if (campaign.checks_screens) {
        learn_screens(subject, ground.test_ids());
      }
    });
  }

  FaultResult result_of(const Fault& fault) {
    if (const auto known = campaign_.file.fault(fault.id()); known && !wants_screens(*known)) {
      return *known;
    }
    FaultResult result{fault.id(), fault.kind, fault.place, fault.diff};
    confirm(test(fault, result), result);
    campaign_.file.put(result);
    return result;
  }

private:
  void learn_screens(const Subject& subject, const std::set<Key>& tests) {
    if (!campaign_.file.screens()) {
      campaign_.progress.begin("Screens", 2 * tests.size());
      const Screens screens =
          steady_screens(campaign_.baseline, subject, tests, campaign_.progress);
      campaign_.progress.finish(counted(screens.size(), "test") + " always show the same");
      campaign_.file.put(screens);
    }
    sound_screens_ = campaign_.file.screens().value();
  }

  Suspects test(const Fault& fault, FaultResult& result) {
    const ChangedFiles faulty(campaign_.directory, fault.files);
    const Budget stopwatch;
    Screens screens;
    if (!campaign_.builder.build().failure.empty()) {
      result.discarded = "it does not compile";
    } else if (fault.reaching_tests.empty()) {
      result.cells.resize(pool_.size());
    } else {
      run_tests(fault, result, screens);
    }
    result.seconds = stopwatch.elapsed().count();
    return wants_screens(result) ? judge_screens(screens, result) : Suspects{};
  }

  void run_tests(const Fault& fault, FaultResult& result, Screens& screens) {
    const fs::path scratch = campaign_.builder.scratch() / "history.db";
    fs::remove(scratch);
    History history(scratch, Database::Access::write);
    try {
      campaign_.with_build([&](const Subject& subject) {
        try_fault(campaign_.baseline, history, subject, campaign_.rules, pool_, fault, result,
                  campaign_.checks_screens ? &screens : nullptr);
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

  /// With the faulty build. A fault that was found shows only if a test that found it does.
  Suspects judge_screens(const Screens& screens, FaultResult& result) const {
    std::vector<Key> differing;
    for (std::size_t i = 0; i < pool_.size(); ++i) {
      const Key test = pool_[i].id;
      if (screens.contains(test) && sound_screens_.contains(test) &&
          screens.at(test) != sound_screens_.at(test) &&
          (!result.is_found() || (result.cells[i] & any_oracle) != 0)) {
        differing.push_back(test);
      }
    }
    result.screen = result.is_found() && !differing.empty() ? FaultResult::Screen::differs
                                                            : FaultResult::Screen::same;
    Suspects suspects;
    if (!result.is_found() && !differing.empty()) {
      campaign_.with_build([&](const Subject& subject) {
        for (const std::size_t i : sample_of(differing.size(), most_suspects)) {
          if (auto shot = steady_screenshot(campaign_.baseline, subject, differing[i])) {
            suspects[differing[i]] = std::move(*shot);
          }
        }
      });
    }
    return suspects;
  }

  /// A miss counts only if two fresh starts of each build agree on it. The shortest test stands
  /// for it.
  void confirm(const Suspects& suspects, FaultResult& result) const {
    if (suspects.empty() || !campaign_.builder.build().failure.empty()) {
      return;
    }
    campaign_.with_build([&](const Subject& subject) {
      for (const PoolTest& test : pool_) {
        const auto faulty = suspects.find(test.id);
        if (faulty == suspects.end()) {
          continue;
        }
        const auto sound = steady_screenshot(campaign_.baseline, subject, test.id);
        if (sound && sound->picture.pixels != faulty->second.picture.pixels) {
          result.screen = sound->areas == faulty->second.areas ? FaultResult::Screen::differs
                                                               : FaultResult::Screen::rearranged;
          result.screen_test = test.id;
          result.good_picture = to_png(cropped(sound->picture));
          result.faulty_picture = to_png(cropped(faulty->second.picture));
          return;
        }
      }
    });
  }

  Campaign& campaign_;
  const std::vector<PoolTest>& pool_;
  std::map<std::string, std::string> sound_files_;
  std::map<std::string, std::string> last_files_;
  Screens sound_screens_;
};

} // namespace

void Campaign::run(const FaultList& list, Study& study) {
  FaultBench bench(*this, study.ground);
  std::vector<std::size_t> own;
  for (std::size_t i = study.shard.number - 1; i < list.faults.size(); i += study.shard.count) {
    own.push_back(i);
  }
  study.waiting = own.size();
  // A stored result takes no time, and would spoil the estimate of what is left.
  std::set<std::size_t> untried(own.begin(), own.end());
  std::erase_if(untried, [&](std::size_t position) {
    return file.fault(list.faults[position].front()().id()).has_value();
  });
  progress.begin("Seeding", untried.size());
  for (const std::size_t position : own) {
    if (budget.is_spent() && untried.contains(position)) {
      continue;
    }
    for (const std::function<Fault()>& make : list.faults[position]) {
      if (study.faults.emplace_back(bench.result_of(make())).discarded.empty()) {
        break;
      }
    }
    --study.waiting;
    if (untried.contains(position)) {
      progress.advance();
    }
  }
  file.put(study);
  progress.finish(counted(own.size() - study.waiting, "fault"));
}

} // namespace guidart
