#include "guidart/cli/options.h"

#include "guidart/cli/shard_variables.h"
#include "guidart/cli/values.h"
#include "guidart/graph/walks.h"
#include "guidart/model/error.h"

#include <CLI/CLI.hpp>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t most_workers = 256;
constexpr std::size_t most_shards = 1000;

CLI::Validator between(std::size_t least, std::size_t most) {
  return {[=](const std::string& text) {
            std::size_t number = 0;
            const bool valid = !text.starts_with('-') && CLI::detail::lexical_cast(text, number) &&
                               number >= least && number <= most;
            return valid ? ""
                         : text + " is not a whole number from " + std::to_string(least) + " to " +
                               std::to_string(most);
          },
          ""};
}

/// Declares the commands and the groups of flags that they share.
class Grammar {
public:
  Grammar(CLI::App& program, Options& options) : program_(program), options_(options) {}

  void declare() {
    CLI::App* compare = add("compare", "Record OLD, then run NEW against it");
    compare->add_option("OLD", options_.old_app, "The good build's command line, URL or folder")
        ->required();
    compare->add_option("NEW", options_.app, "The new build's command line, URL or folder")
        ->required();
    running(sizing(working(compare)));
    add("init", "Write a short guidart.toml")
        ->add_option("APP", options_.app, "The application's command line, URL or folder")
        ->required();
    working(with_app(add("rip", "Explore the application, and export its model and graphs")))
        ->add_option("--seed", options_.seed, "No effect: ripping leaves nothing to chance")
        ->type_name("N");
    sizing(working(with_app(add("plan", "Count the tests, and estimate their time"))));
    CLI::App* record = sizing(working(
        with_app(add("record", "Rip, generate and record the baseline from a good build"))));
    record->add_flag("--missing", options_.missing, "Only add the tests that the baseline lacks")
        ->excludes(add_shard(record));
    add_oracle(record)->description("No effect: a baseline serves every level");
    CLI::App* run =
        running(working(with_app(add("run", "Replay the suite against the baseline, and report"))));
    add_length(run);
    run->add_option("--seed", options_.seed, "Must be the seed that the baseline was recorded with")
        ->type_name("N");
    run->add_flag("--last-failed", options_.last_failed,
                  "Only the tests that failed in the latest run");
    run->add_option("--changed-since", options_.changed_since,
                    "First the tests that reach the lines changed since this git revision")
        ->type_name("REV");
    run->add_option("--slurm", options_.slurm_tasks,
                    "Run N shards as a Slurm job array, and merge them")
        ->type_name("N")
        ->check(between(1, most_shards))
        ->excludes("--shard", "--last-failed", "--changed-since");
    declare_replay();
    declare_accepting();
    declare_reporting();
    declare_the_cycle();
    declare_study();
    with_app(add("doctor", "Check this machine and the application"));
  }

private:
  CLI::App* add(const char* name, const char* description) {
    CLI::App* command = program_.add_subcommand(name, description);
    command->callback([this, name] { options_.command = name; });
    command->fallthrough();
    command->footer("Every command also takes --dir, --config and --json: see `guidart --help`.");
    return command;
  }

  CLI::App* with_app(CLI::App* command) {
    command->add_option("APP", options_.app,
                        "The application's command line as one argument, or its URL, HTML file or "
                        "folder [default: from guidart.toml]");
    return command;
  }

  CLI::App* working(CLI::App* command) {
    command->add_option("-j,--jobs", options_.workers, "Workers [default: one for each core]")
        ->type_name("N")
        ->check(between(1, most_workers));
    const auto set_budget = [this](const std::string& text) {
      options_.budget = parse_duration(text);
      if (!options_.budget) {
        throw CLI::ValidationError("--budget", text + " is not " + duration_examples);
      }
    };
    command
        ->add_option_function<std::string>("--budget", set_budget,
                                           "Stop after this long; short tests come first")
        ->type_name("TIME");
    command->add_flag("--fresh", options_.fresh,
                      "Start a new process or browser context for every test");
    return command;
  }

  void add_length(CLI::App* command) {
    command
        ->add_option("--length", options_.length,
                     "All sequences of up to N events, and no longer ones")
        ->type_name("N")
        ->check(between(1, longest_walk));
  }

  CLI::App* sizing(CLI::App* command) {
    add_length(command);
    command
        ->add_option("--sample", options_.sample,
                     "At most N tests of each kind with two or more events")
        ->type_name("N")
        ->check(between(0, 1'000'000'000));
    command->add_option("--seed", options_.seed, "Which sample is drawn")
        ->type_name("N")
        ->check(between(0, SIZE_MAX));
    return command;
  }

  CLI::Option* add_oracle(CLI::App* command) {
    const auto set_oracle = [this](const std::string& text) {
      options_.oracle = parse_oracle(text);
      if (!options_.oracle) {
        throw CLI::ValidationError("--oracle", text + " is not one of L1, L2, L3, L4 and L5");
      }
    };
    return command
        ->add_option_function<std::string>("--oracle", set_oracle,
                                           "How much is compared [default: L4]")
        ->type_name("L1..L5");
  }

  CLI::App* running(CLI::App* command) {
    add_oracle(command);
    add_shard(command);
    command->add_flag("--coverage", options_.coverage, "Also measure which code the tests reach");
    command->add_option("--grep", options_.grep, "Only tests with a step that mentions TEXT");
    command->add_option("--max-failures", options_.max_failures, "Stop once N tests have failed")
        ->type_name("N")
        ->check(between(1, 1'000'000'000));
    return command;
  }

  CLI::Option* add_shard(CLI::App* command) {
    const auto set_shard = [this](const std::string& text) {
      if (!RE2::FullMatch(text, R"((\d+)/(\d+))", &options_.shard, &options_.shards) ||
          options_.shard < 1 || options_.shard > options_.shards) {
        throw CLI::ValidationError("--shard", text + " is not I/N with I from 1 to N");
      }
    };
    return command
        ->add_option_function<std::string>("--shard", set_shard,
                                           "Only the Ith of N equal parts of the suite")
        ->type_name("I/N");
  }

  void declare_reporting() {
    CLI::App* report = add("report", "Judge the latest run again, and rewrite its reports");
    add_oracle(report);
    report->add_option("--bug", options_.ids, "Print this finding as a bug report in Markdown")
        ->type_name("ID")
        ->expected(1);
    add("merge", "Join the shards of a recording, a run or a study")
        ->add_option("DIR", options_.folders, "The folder of each shard")
        ->required();
    add("coverage", "List the tests that reach a line of the source")
        ->add_option("FILE:LINE", options_.ids, "As the board's coverage page names the file")
        ->required()
        ->expected(1);
  }

  void declare_the_cycle() {
    add_oracle(working(add("nightly", "Update, build, test, publish the board and send the mail")));
    CLI::App* schedule = add("schedule", "Print the crontab line that starts `nightly`");
    schedule->add_flag("--systemd", options_.systemd, "A systemd timer instead");
    schedule->add_flag("--install", options_.install, "Also install it, for this user");
  }

  void declare_study() {
    CLI::App* study = sizing(working(
        with_app(add("study", "Seed faults in the source, and measure what the suite finds"))));
    StudySettings& settings = options_.study;
    study->get_option("--seed")->description("Which faults are drawn");
    study->get_option("--sample")->description("The same as for `record`, if there is no baseline");
    study->get_option("--budget")->description("Start no fault after this long");
    add_shard(study)->description("Only the Ith of N equal parts of the faults");
    study
        ->add_option("--build", settings.build,
                     "The shell command that builds [default: ninja or make, in the folder of "
                     "compile_commands.json]")
        ->type_name("COMMAND");
    CLI::Option* faults = study->add_option("--faults", settings.faults, "How many [default: 200]")
                              ->type_name("N")
                              ->check(between(1, most_faults));
    CLI::Option* band =
        study->add_flag("--band", settings.band, "Only in code that 20 to 80% of the tests reach");
    study->add_option("--patches", settings.patches, "Take each patch in this folder as a fault")
        ->type_name("FOLDER")
        ->excludes(faults, band);
    study->add_flag("--screens", settings.screens,
                    "Also compare screenshots, to learn which faults a user could see");
  }

  void declare_replay() {
    CLI::App* replay = add("replay", "Perform one test, step by step");
    replay
        ->add_option_function<std::string>(
            "TEST", [this](const std::string& id) { options_.ids = {id}; },
            "A test's or a finding's id")
        ->required();
    replay->add_option("APP", options_.app,
                       "The build to replay it on [default: that of the latest run]");
    replay->add_flag("--headed", options_.headed, "Show each step in a window");
    replay
        ->add_option("--pictures", options_.pictures, "Save each step as a PNG file in this folder")
        ->type_name("FOLDER");
    replay->add_flag("--fresh")->description("Start a new process, as a replay always does");
    add_oracle(replay);
  }

  void declare_accepting() {
    CLI::App* accept = add("accept", "Make intended changes part of the baseline");
    CLI::Option* ids = accept->add_option("ID", options_.ids, "Findings of the latest run");
    accept->add_flag("--all", options_.all, "Every finding but crashes and hangs")->excludes(ids);
    for (CLI::App* command :
         {accept, add("review", "Step through the findings, with one key for each")}) {
      working(command)
          ->add_option("--from", options_.from,
                       "Take the run from this folder, such as one downloaded from CI")
          ->type_name("FOLDER");
      command->add_flag("--no-record", options_.no_record,
                        "Do not start the application to record the tests that are then missing");
    }
  }

  CLI::App& program_;
  Options& options_;
};

[[noreturn]] void explain(const CLI::App& program, const CLI::ParseError& error,
                          const std::string& first_argument) {
  if (!program.get_subcommands().empty()) {
    const bool has_extras = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr;
    throw ToolError(
        ExitStatus::usage, error.what(),
        std::string(has_extras ? "An application's command line is one argument: put it in quotes. "
                               : "") +
            "See `guidart " + program.get_subcommands().front()->get_name() + " --help`.");
  }
  std::vector<std::string> names;
  for (const CLI::App* command : program.get_subcommands({})) {
    names.push_back(command->get_name());
  }
  const std::string meant = closest_word(first_argument, names);
  throw ToolError(ExitStatus::usage,
                  first_argument.empty() || first_argument.starts_with('-')
                      ? "no command was given"
                      : "there is no command " + first_argument,
                  meant.empty() ? "Start with `guidart compare OLD NEW`, or see `guidart --help`."
                                : "Did you mean " + meant + "?");
}

} // namespace

std::optional<Options> parse_arguments(int count, const char* const* arguments) {
  Options options;
  CLI::App program("Finds regressions in a GUI application, with no test written by anyone.",
                   "guidart");
  program.set_version_flag("--version", "guidart " GUIDART_VERSION);
  program.add_option("--dir", options.dir, "The folder for all stored state [default: .guidart]")
      ->type_name("DIR");
  program
      .add_option("--config", options.config,
                  "The settings [default: guidart.toml, if there is one]")
      ->type_name("FILE");
  program.add_flag("--json", options.json,
                   "Print one JSON object, and nothing else, on standard output");
  program.require_subcommand(1);
  program.footer("Exit status: 0 no findings, 1 findings, 2 wrong usage or configuration, 3 could "
                 "not test, 130 interrupted.");
  Grammar grammar(program, options);
  grammar.declare();
  try {
    program.parse(count, arguments);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    explain(program, error, count > 1 ? arguments[1] : "");
  }
  const CLI::Option* shard = program.get_subcommands().front()->get_option_no_throw("--shard");
  const bool is_whole = options.missing || options.slurm_tasks > 0 || options.command == "compare";
  if (shard != nullptr && shard->empty() && !is_whole) {
    take_shard_from(own_environment(), options);
  }
  return options;
}

} // namespace guidart
