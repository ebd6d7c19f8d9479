#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/os/interrupt.h"

#include <fmt/format.h>
#include <thread>

namespace guidart {
namespace {

// Slurm puts a task back in the queue when its node fails, but not when the task itself is killed.
constexpr int most_submissions = 3;
constexpr std::chrono::seconds longest_pause{20};

/// What a task needs of the command line.
std::string flags_for_a_task(const Options& options) {
  Arguments words;
  const auto add = [&](bool applies, const Arguments& more) {
    words.insert(words.end(), more.begin(), applies ? more.end() : more.begin());
  };
  add(!options.config.empty(), {"--config", options.config});
  add(options.workers != 0, {"-j", std::to_string(options.workers)});
  add(options.budget.has_value(),
      {"--budget", fmt::format("{:.3f}s", options.budget.value_or(Budget::Seconds{}).count())});
  add(options.length.has_value(), {"--length", std::to_string(options.length.value_or(0))});
  add(options.oracle.has_value(),
      {"--oracle", fmt::format("L{}", static_cast<int>(options.oracle.value_or(OracleLevel::L4)))});
  add(!options.grep.empty(), {"--grep=" + options.grep});
  add(options.max_failures != 0, {"--max-failures", std::to_string(options.max_failures)});
  add(options.fresh, {"--fresh"});
  add(options.coverage, {"--coverage"});
  add(!options.app.empty(), {"--", options.app});
  std::ranges::transform(words, words.begin(), shell_quoted);
  return join(words, " ");
}

/// Findings are no failure of the task.
std::string script_for(const Options& options, const fs::path& folder) {
  return fmt::format(R"(#!/bin/sh
shard={0}/$SLURM_ARRAY_TASK_ID
cd {1} && {2} run --dir "$shard" --shard "$SLURM_ARRAY_TASK_ID/{3}" {4} >"$shard/output" 2>&1
[ $? -le 1 ] && touch "$shard/done"
)",
                     shell_quoted(folder), shell_quoted(fs::current_path()),
                     shell_quoted(fs::read_symlink("/proc/self/exe")), options.slurm_tasks,
                     flags_for_a_task(options));
}

std::string ask_slurm(const Arguments& command) {
  const Finished finished = run_program(command, own_environment());
  if (!finished.succeeded()) {
    throw ToolError(ExitStatus::cannot_test, command[0] + " has failed", finished.output);
  }
  return finished.output;
}

void await_job(const std::string& job) {
  try {
    // Not by the job's id, which is an error once Slurm has forgotten it.
    for (std::chrono::milliseconds pause{200};
         std::ranges::count(split(ask_slurm({"squeue", "--me", "--noheader", "--format=%F"}), '\n'),
                            job) > 0;
         pause = std::min<std::chrono::milliseconds>(pause * 9 / 8, longest_pause)) {
      for (int tenth = 0; tenth < 10; ++tenth) {
        stop_if_interrupted();
        std::this_thread::sleep_for(pause / 10);
      }
    }
  } catch (const ToolError&) {
    run_program({"scancel", job}, own_environment());
    throw;
  }
}

} // namespace

std::vector<Folder> run_on_slurm(Workspace& workspace) {
  const fs::path folder = fs::absolute(workspace.folder.path()) / "slurm";
  remove_reports(workspace);
  fs::remove_all(folder);
  std::vector<Folder> shards;
  for (std::size_t number = 1; number <= workspace.options.slurm_tasks; ++number) {
    const Folder& shard = shards.emplace_back(folder / std::to_string(number));
    fs::create_directories(shard.path());
    fs::create_symlink(fs::absolute(workspace.folder.baseline_file()), shard.baseline_file());
  }
  write_file(folder / "task.sh", script_for(workspace.options, folder));
  for (int submissions = 0;; ++submissions) {
    Arguments open;
    for (const Folder& shard : shards) {
      if (!fs::exists(shard.path() / "done")) {
        open.push_back(shard.path().filename());
      }
    }
    if (open.empty()) {
      return shards;
    }
    if (submissions == most_submissions) {
      throw ToolError(
          ExitStatus::cannot_test, "these Slurm tasks did not finish: " + join(open, ", "),
          "The first one printed:\n" + read_file(folder / open.front() / "output", 2000) +
              "\nEvery node needs guidart, the application and this folder at the same paths.");
    }
    const std::string answer =
        ask_slurm({"sbatch", "--parsable", "--requeue", "--job-name=guidart", "--output=/dev/null",
                   "--array=" + join(open, ","), folder / "task.sh"});
    // Warnings may come before it.
    const std::string line = answer.substr(answer.rfind('\n', answer.size() - 2) + 1);
    const std::string job = line.substr(0, line.find_first_of(";\n"));
    fmt::print(stderr, "{} job {}, with {}\n", status_word("Submitted"), job,
               counted(open.size(), "task"));
    await_job(job);
  }
}

} // namespace guidart
