#include "guidart/cli/shard_variables.h"

#include "guidart/model/error.h"

#include <re2/re2.h>

namespace guidart {
namespace {

struct Scheduler {
  const char* index;
  const char* count;
  /// The index of the first task, and the variables that may say otherwise.
  std::size_t first;
  const char* first_variable = "";
  const char* step_variable = "";
};

constexpr std::array<Scheduler, 3> schedulers{{{"CI_NODE_INDEX", "CI_NODE_TOTAL", 1},
                                               {"SLURM_ARRAY_TASK_ID", "SLURM_ARRAY_TASK_COUNT", 0,
                                                "SLURM_ARRAY_TASK_MIN", "SLURM_ARRAY_TASK_STEP"},
                                               {"JOB_COMPLETION_INDEX", "JOB_COMPLETIONS", 0}}};

} // namespace

void take_shard_from(const Environment& environment, Options& options) {
  const auto text = [&](const char* name) {
    return environment.contains(name) ? environment.at(name) : "";
  };
  // The jobs of a GitLab matrix are numbered too, but each has a build of its own to test in full.
  if (text("CI_JOB_NAME").find(": [") != std::string::npos) {
    return;
  }
  for (const Scheduler& scheduler : schedulers) {
    if (text(scheduler.index).empty() || text(scheduler.count).empty()) {
      continue;
    }
    std::size_t index = 0;
    std::size_t first = scheduler.first;
    std::size_t step = 1;
    RE2::FullMatch(text(scheduler.first_variable), R"((\d+))", &first);
    RE2::FullMatch(text(scheduler.step_variable), R"(([1-9]\d*))", &step);
    const bool is_read = RE2::FullMatch(text(scheduler.index), R"((\d+))", &index) &&
                         RE2::FullMatch(text(scheduler.count), R"((\d+))", &options.shards);
    options.shard = (index - first) / step + 1;
    if (!is_read || index < first || options.shard > options.shards) {
      throw ToolError(ExitStatus::usage,
                      std::string(scheduler.index) + " and " + scheduler.count +
                          " do not name a shard",
                      "Give --shard I/N, or --shard 1/1 for the whole suite.");
    }
    options.shard_variable = scheduler.index;
    return;
  }
}

} // namespace guidart
