#include "guidart/run/merging.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/run/result.h"
#include "guidart/store/coverage_file.h"
#include "guidart/store/encoding.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

/// What the shards of one whole must agree in.
struct Claim {
  std::string folder;
  Shard shard;
  /// Of the files' contents, since each machine may have them in another place.
  std::multiset<std::string> build;
  Key model = 0;
};

Claim claim_of(const Folder& folder, const Shard& shard, const BuildFacts& build, Key model) {
  Claim claim{folder.path(), shard, {}, model};
  for (const auto& [file, hash] : build.files) {
    claim.build.insert(hash);
  }
  return claim;
}

void check_claims(const std::vector<Claim>& claims) {
  const auto refuse = [](const std::string& problem, const std::string& hint) {
    throw ToolError(ExitStatus::cannot_test, problem, hint);
  };
  const Claim& first = claims.front();
  std::map<std::size_t, std::string> folders;
  for (const Claim& claim : claims) {
    const std::string both = first.folder + " and " + claim.folder;
    if (claim.shard.count != first.shard.count) {
      refuse(
          fmt::format("{} are shards of {} and of {}", both, first.shard.count, claim.shard.count),
          "Give every shard the same N in --shard I/N.");
    } else if (claim.build != first.build) {
      refuse(both + " are of different builds", "Give every shard the same build.");
    } else if (claim.shard.work != first.shard.work) {
      refuse(both + " are of different suites",
             "Give every shard the same baseline, settings and flags.");
    } else if (claim.model != first.model) {
      refuse(both + " found different events", "Each shard rips the application itself. Record "
                                               "them without --budget, on like machines.");
    } else if (const auto [other, is_first] = folders.emplace(claim.shard.number, claim.folder);
               !is_first) {
      refuse(fmt::format("{} and {} are both shard {}/{}", other->second, claim.folder,
                         claim.shard.number, claim.shard.count),
             "Name each shard once.");
    }
  }
  std::vector<std::string> missing;
  for (std::size_t number = 1; number <= first.shard.count && missing.size() < 20; ++number) {
    if (!folders.contains(number)) {
      missing.push_back(fmt::format("{}/{}", number, first.shard.count));
    }
  }
  if (!missing.empty()) {
    refuse((missing.size() == 1 ? "this shard is missing: " : "these shards are missing: ") +
               join(missing, ", "),
           "Name the folder of every shard.");
  }
}

Key events_in(const GuiModel& model) {
  Key key = 0;
  for (const Event& event : model.events()) {
    key = mix(key, event.id);
  }
  return key;
}

void add_recording(Baseline& whole, Baseline& part, std::set<std::string>& masks) {
  whole.states().copy_from(part.states());
  std::ranges::for_each(part.tests(), [&](const RecordedTest& recorded) { whole.put(recorded); });
  std::ranges::for_each(part.model.problems,
                        [&](const KnownProblem& problem) { whole.model.add_problem(problem); });
  std::ranges::copy_if(part.info.masks, std::back_inserter(whole.info.masks),
                       [&](const Mask& mask) { return masks.insert(encode(mask)).second; });
  whole.info.unrecorded += part.info.unrecorded;
  whole.info.unbranched.merge(part.info.unbranched);
  std::ranges::copy(part.info.discoveries, std::back_inserter(whole.info.discoveries));
}

/// Each shard explores the new widgets that its own tests show.
void add_layout(Layout& whole, const Layout& part) {
  if (whole.extended.events().empty()) {
    whole.extended = part.extended;
  }
  for (const Event& event : part.extended.events()) {
    if (whole.extended.find(event.id) == nullptr) {
      whole.extended.add(event);
    }
  }
  std::ranges::for_each(part.extended.problems,
                        [&](const KnownProblem& problem) { whole.extended.add_problem(problem); });
}

void add_run(RunInfo& whole, const RunInfo& part) {
  whole.started = std::min(whole.started, part.started);
  whole.seconds = std::max(whole.seconds, part.seconds);
  whole.fingerprint = mix(whole.fingerprint, part.fingerprint);
  whole.branched += part.branched;
  for (const auto& [counts, more] :
       {std::pair(&whole.left_out, &part.left_out), {&whole.launched, &part.launched}}) {
    for (const auto& [reason, count] : *more) {
      (*counts)[reason] += count;
    }
  }
  whole.flaky.insert(part.flaky.begin(), part.flaky.end());
  whole.varying.insert(part.varying.begin(), part.varying.end());
  whole.ambiguous.insert(part.ambiguous.begin(), part.ambiguous.end());
  whole.start_on_display =
      whole.start_on_display.running() ? part.start_on_display : whole.start_on_display;
  add_layout(whole.layout, part.layout);
}

void merge_coverage(const Folder& target, const std::vector<Folder>& shards,
                    const std::vector<Key>& stamps, Key run) {
  CodeCoverage whole;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    if (run_of_coverage(shards[i].coverage_file()) != stamps[i]) {
      return;
    }
    whole.merge(load_coverage(shards[i].coverage_file()));
  }
  whole.run = run;
  save_coverage(whole, target.coverage_file());
}

} // namespace

void merge_recordings(const Folder& target, const std::vector<Folder>& shards) {
  std::vector<std::unique_ptr<Baseline>> parts;
  std::vector<Claim> claims;
  for (const Folder& folder : shards) {
    const Baseline& part = *parts.emplace_back(
        std::make_unique<Baseline>(folder.shard_file(), Database::Access::read));
    claims.push_back(claim_of(folder, part.info.shard, part.info.build, events_in(part.model)));
  }
  check_claims(claims);
  std::ranges::sort(parts, {}, [](const auto& part) { return part->info.shard.number; });
  std::unique_ptr<Baseline> whole = target.open_draft(Folder::Start::empty, 0);
  const BaselineInfo& first = parts.front()->info;
  whole->model = parts.front()->model;
  whole->info = {.lineage = first.lineage,
                 .build = first.build,
                 .size = first.size,
                 .seconds_per_launch = first.seconds_per_launch};
  std::set<std::string> masks;
  for (const auto& part : parts) {
    add_recording(*whole, *part, masks);
  }
  target.publish(std::move(whole));
}

void merge_runs(const Folder& target, const std::vector<Folder>& shards) {
  const Folder& keeper = fs::exists(target.baseline_file()) ? target : shards.front();
  const std::unique_ptr<Baseline> baseline = keeper.open_baseline();
  std::vector<std::unique_ptr<History>> parts;
  std::vector<Claim> claims;
  std::vector<Key> stamps;
  for (const Folder& folder : shards) {
    const RunInfo& run = parts.emplace_back(folder.open_history(*baseline))->latest.value();
    if (!run.finished) {
      throw ToolError(ExitStatus::cannot_test,
                      "the run in " + folder.path().string() + " was cut off",
                      "Run that shard again: it goes on where it stopped.");
    }
    claims.push_back(claim_of(folder, run.shard, run.build, 0));
    stamps.push_back(run.stamp());
  }
  check_claims(claims);
  if (&keeper != &target) {
    target.adopt_baseline_of(keeper);
  }
  const RunInfo& first = *parts.front()->latest;
  RunInfo run{.lineage = first.lineage,
              .finished = true,
              .started = first.started,
              .build = first.build,
              .level = first.level,
              .layout = first.layout};
  std::set<Key> confirmed;
  History whole(target.history_file(), Database::Access::write);
  whole.begin({});
  for (const auto& part : parts) {
    add_run(run, *part->latest);
    whole.states().copy_from(part->states());
    for (const auto& [test, observation] : part->observations()) {
      whole.put(test, observation);
    }
    for (const Finding& finding : evaluate_run(*baseline, *part, {}).findings) {
      confirmed.insert(finding.symptoms.begin(), finding.symptoms.end());
    }
  }
  // What one shard saw once and another saw again is no chance.
  std::erase_if(run.flaky, [&](Key symptom) { return confirmed.contains(symptom); });
  run.left_out.erase("in other shards");
  merge_coverage(target, shards, stamps, run.stamp());
  whole.latest = std::move(run);
  whole.commit();
}

} // namespace guidart
