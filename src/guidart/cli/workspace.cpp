#include "guidart/cli/workspace.h"

#include "guidart/cli/web_target.h"
#include "guidart/driver/agent/agent_driver.h"
#include "guidart/driver/cdp/cdp_driver.h"
#include "guidart/os/command_line.h"
#include "guidart/os/cores.h"
#include "guidart/os/mount_plan.h"
#include "guidart/run/domain_checks.h"

#include <fmt/core.h>
#include <random>

namespace guidart {

Workspace::Workspace(Options given)
    : options(std::move(given)), counts_code(options.coverage), folder(options.dir),
      budget(options.budget) {
  const bool is_read =
      options.command != "init" && (!options.config.empty() || fs::exists(config_file()));
  config = is_read ? read_config(config_file()) : Config{.directory = fs::current_path()};
}

Application Workspace::application(const std::string& command) const {
  if (command.empty() && config.command.empty()) {
    throw ToolError(ExitStatus::usage, "no application was named",
                    "Give its command line as one argument, or write it into guidart.toml with "
                    "`guidart init APP`.");
  }
  return command.empty() ? prepare(config.command, config.directory)
                         : prepare(command, fs::current_path());
}

Application Workspace::application(const BuildFacts& build) const {
  return application(build.command == config.command ? "" : build.command);
}

Application Workspace::prepare(const std::string& command, const fs::path& found_from) const {
  const bool has_pages = names_pages(command, found_from);
  CommandLine line = has_pages ? CommandLine{} : parse_command_line(command, found_from);
  line.environment.insert(config.environment.begin(), config.environment.end());
  LaunchPlan plan{.command = line.arguments,
                  .directory = config.directory,
                  .environment = line.environment,
                  .fixtures = config.fixtures,
                  .date = config.date,
                  .sandboxed = config.sandbox,
                  .runtime = runtime_folder(),
                  .counts_code = counts_code,
                  .new_files_since = new_files_since};
  for (const Config::BackEnd& service : config.services) {
    const CommandLine service_line = parse_command_line(service.command, config.directory);
    Arguments words = assignments(service_line.environment);
    if (!words.empty()) {
      words.insert(words.begin(), "env");
    }
    words.insert(words.end(), service_line.arguments.begin(), service_line.arguments.end());
    plan.services.push_back({words, service.port});
  }
  std::map<std::string, LaunchPlan> plans{{"", plan}};
  for (const auto& [name, setup] : config.setups) {
    LaunchPlan& own = plans[name] = plan;
    own.command.insert(own.command.end(), setup.arguments.begin(),
                       has_pages ? setup.arguments.begin() : setup.arguments.end());
    own.fixtures = setup.fixtures;
  }
  Key settings = key_of(static_cast<std::uint64_t>(config.deadlines.horizon.count()));
  const std::optional<WebApp> web =
      has_pages ? web_app_at(command, found_from, config, plans, folder.path())
                : web_app_served_by(config, plans, folder.path());
  for (auto& [name, own] : plans) {
    if (web) {
      own = web->starts.at(name).plan;
      // What a server holds is not known, so work with one is never resumed.
      settings = mix(settings, web->folder.empty() ? Key{std::random_device()()}
                                                   : key_of(read_file(config_file())));
    } else {
      plan_mounts(own, config.mounts, folder.path());
    }
    settings = mix(settings, to_line(own));
  }
  std::vector<DomainChecks::Check> commands;
  for (const std::string& check : config.checks) {
    commands.push_back({check, parse_command_line(check, config.directory)});
    settings = mix(settings, check);
  }
  const auto checks = std::make_shared<DomainChecks>(commands, config.directory);
  const auto choice = std::make_shared<DriverChoice>();
  choice->settle({config.driver, "the settings ask for it"});
  const DriverFactory make_plain_driver =
      web ? cdp_drivers(*web) : [&] { return make_agent_driver(plans, config.deadlines, choice); };
  const auto make_driver = [&] {
    std::unique_ptr<Driver> driver = make_plain_driver();
    return commands.empty() ? std::move(driver) : with_checks(std::move(driver), checks);
  };
  auto pool = std::make_unique<Pool>(
      make_driver, Pool::Settings{workers(), options.workers == 0 ? workers() : 0, options.fresh});
  Subject subject{command, *pool, config.events, settings};
  subject.events.grows_from_input = web.has_value();
  return {plans.at(""), std::move(pool), subject, choice, web ? web->folder : fs::path()};
}

std::size_t Workspace::workers() const {
  return options.workers != 0 ? options.workers : usable_cores().size();
}

SuiteSize Workspace::suite_size() const {
  SuiteSize size = config.suite;
  size.seed = options.seed.value_or(size.seed);
  if (options.length) {
    size.sequences.clear();
    for (std::size_t length = 1; length <= *options.length; ++length) {
      size.sequences[length] = all_tests;
    }
    size.windows = *options.length > 1 ? all_tests : 0;
  }
  const std::size_t most = options.sample.value_or(all_tests);
  size.windows = std::min(size.windows, most);
  for (auto& [length, count] : size.sequences) {
    count = length > 1 ? std::min(count, most) : count;
  }
  return size;
}

CommandHints Workspace::hints() const {
  return {(options.dir != Options{}.dir ? " --dir " + shell_quoted(options.dir) : "") +
          (options.config.empty() ? "" : " --config " + shell_quoted(options.config))};
}

Shard Workspace::shard() const {
  if (!options.shard_variable.empty() && options.shards > 1) {
    fmt::print(stderr,
               "{} {}/{}, by {}. `guidart merge` joins the shards; --shard 1/1 does all here\n",
               status_word("Shard"), options.shard, options.shards, options.shard_variable);
  }
  return {options.shard, options.shards};
}

void Workspace::print(const std::string& for_people, const std::string& for_programs) const {
  const std::string& text = options.json ? for_programs : for_people;
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

fs::path runtime_folder() {
  // An installed program lies in a folder bin, and a built one beside lib.
  const fs::path own = fs::read_symlink("/proc/self/exe").parent_path();
  fs::path folder = (fs::exists(own / "lib/guidart") ? own : own.parent_path()) / "lib/guidart";
  if (!fs::exists(folder / "supervisor")) {
    throw ToolError(ExitStatus::cannot_test, "guidart's agents are missing from " + folder.string(),
                    "Keep the program beside its lib folder: link to it instead of copying it.");
  }
  return folder;
}

} // namespace guidart
