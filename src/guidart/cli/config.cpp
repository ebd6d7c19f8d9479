#include "guidart/cli/config.h"

#include "guidart/cli/config_table.h"
#include "guidart/cli/values.h"
#include "guidart/cli/web_config.h"
#include "guidart/model/error.h"
#include "guidart/os/needed_files.h"

#include <fmt/core.h>
#include <sstream>

namespace guidart {
namespace {

using Keys = std::vector<std::string>;

constexpr std::size_t largest_file = 1U << 20U;
constexpr std::size_t most_steps = 100;

const std::map<std::string, Keys>& known_keys() {
  static const std::map<std::string, Keys> keys{
      {"", {"command", "directory", "fixtures",  "mounts",    "pass_environment",
            "sandbox", "date",      "avoid",     "oracle",    "environment",
            "text",    "deadlines", "suite",     "services",  "ignore",
            "events",  "checks",    "setups",    "sequences", "kind",
            "web",     "driver",    "keep_runs", "nightly",   "mail",
            "study"}},
      {"study", {"build", "compile_commands", "patches", "faults", "band", "screens"}},
      {"nightly",
       {"repository", "branch", "build", "smoke", "build_deadline", "budget", "nights", "coverage",
        "at", "publish", "board_url"}},
      {"mail", {"to", "from", "server", "user", "authority"}},
      {"web",
       {"url", "browser", "allow_origins", "allow_writes", "block", "cookies", "headers",
        "basic_auth", "storage_state", "check_certificates"}},
      {"setups", {"name", "arguments", "fixtures", "path", "steps"}},
      {"sequences", {"setup", "steps"}},
      {"deadlines", {"start", "step", "horizon"}},
      {"suite",
       {"length_1", "length_2", "length_3", "length_4", "length_5", "length_6", "length_7",
        "length_8", "windows", "seed"}},
      {"services", {"command", "port"}},
      {"ignore", {"window", "widget", "key", "property", "pattern"}}};
  return keys;
}

/// The files that a user would see in `folder`, by their paths within it, in order.
std::vector<std::string> files_in(const fs::path& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    if (std::error_code broken; entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(broken)) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

class Reader {
public:
  explicit Reader(fs::path file)
      : file_(std::move(file)), folder_(fs::canonical(fs::absolute(file_).parent_path())) {}

  Config read(const toml::table& document) {
    const ConfigTable top = open(document, "");
    config_.command = top.text("command").value_or("");
    config_.directory = folder_at(top, "directory").value_or(folder_);
    config_.fixtures = folder_at(top, "fixtures").value_or("");
    config_.sandbox = top.flag("sandbox").value_or(true);
    config_.date = top.date("date").value_or(config_.date);
    config_.events = {top.texts("avoid"), top.dictionary("text"), top.texts("events")};
    config_.events.fixture_files[0] = files_in(config_.fixtures);
    config_.checks = top.texts("checks");
    if (const auto level = top.text("oracle")) {
      if (!parse_oracle(*level)) {
        top.fail("oracle", "there is no oracle \"" + *level + "\"",
                 "Choose L1, L2, L3, L4 or L5. L4 compares the most.");
      }
      config_.oracle = parse_oracle(*level).value();
    }
    config_.kind = top.text("kind").value_or("");
    if (top.find("kind") != nullptr && config_.kind != "desktop" && config_.kind != "web") {
      top.fail("kind", "there is no kind \"" + config_.kind + "\"",
               R"(Choose "desktop" or "web", or leave it out.)");
    }
    config_.driver = top.text("driver").value_or("");
    if (top.find("driver") != nullptr && config_.driver != "agent" && config_.driver != "atspi") {
      top.fail("driver", "there is no driver \"" + config_.driver + "\"",
               R"(Choose "agent" or "atspi", or leave it out.)");
    }
    read_surroundings(top);
    if (const toml::table* table = top.table("web")) {
      config_.web = read_web_settings(open(*table, "web"), folder_);
    }
    config_.keep_runs = static_cast<std::size_t>(top.number("keep_runs", 1, 1'000'000).value_or(0));
    if (const toml::table* table = top.table("nightly")) {
      config_.nightly = read_nightly_settings(open(*table, "nightly"), folder_);
    }
    if (const toml::table* table = top.table("mail")) {
      config_.mail = read_mail_settings(open(*table, "mail"), folder_);
    }
    if (const toml::table* table = top.table("study")) {
      read_study(open(*table, "study"));
    }
    if (const toml::table* table = top.table("deadlines")) {
      read_deadlines(open(*table, "deadlines"));
    }
    if (const toml::table* table = top.table("suite")) {
      read_suite(open(*table, "suite"));
    }
    for (const toml::table* table : top.tables("services")) {
      read_service(open(*table, "services"));
    }
    for (const toml::table* table : top.tables("ignore")) {
      read_rule(open(*table, "ignore"));
    }
    for (const toml::table* table : top.tables("setups")) {
      read_setup(open(*table, "setups"));
    }
    for (const toml::table* table : top.tables("sequences")) {
      read_sequence(open(*table, "sequences"));
    }
    return std::move(config_);
  }

private:
  [[nodiscard]] ConfigTable open(const toml::table& table, const std::string& name) const {
    std::map<std::string, std::string> elsewhere;
    for (const auto& [other, keys] : known_keys()) {
      for (const std::string& key : keys) {
        elsewhere.emplace(key, other.empty() ? "at the top, before the first [table]"
                                             : "under [" + other + "]");
      }
    }
    return {table, file_, known_keys().at(name), elsewhere};
  }

  [[nodiscard]] fs::path existing_path(const ConfigTable& table, const std::string& key,
                                       const std::string& text) const {
    const char* home = std::getenv("HOME");
    const fs::path path = text.starts_with("~/") && home != nullptr
                              ? fs::path(home) / text.substr(2)
                              : folder_ / text;
    if (!fs::exists(path)) {
      table.fail(key, path.lexically_normal().string() + " does not exist",
                 "A relative path starts at the folder that this file is in.");
    }
    const fs::path normal = path.lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
  }

  [[nodiscard]] std::optional<fs::path> folder_at(const ConfigTable& table,
                                                  const std::string& key) const {
    const auto text = table.text(key);
    if (!text) {
      return std::nullopt;
    }
    fs::path path = fs::canonical(existing_path(table, key, *text));
    if (!fs::is_directory(path)) {
      table.fail(key, *text + " is not a folder", "Name the folder that it is in.");
    }
    return path;
  }

  void read_surroundings(const ConfigTable& top) {
    for (const std::string& text : top.texts("mounts")) {
      const fs::path path = existing_path(top, "mounts", text);
      if (path == "/" || real_homes().contains(fs::canonical(path))) {
        top.fail("mounts", "the application must not see all of " + path.string(),
                 "Name the folders in it that it needs.");
      }
      config_.mounts.push_back(path);
    }
    config_.environment = top.dictionary("environment");
    for (const std::string& name : top.texts("pass_environment")) {
      if (const char* value = std::getenv(name.c_str())) {
        config_.environment[name] = value;
      }
    }
  }

  void read_study(const ConfigTable& table) {
    const std::optional<std::string> commands = table.text("compile_commands");
    config_.study = {.build = table.text("build").value_or(""),
                     .compile_commands = commands ? (folder_ / *commands).lexically_normal() : "",
                     .patches = folder_at(table, "patches").value_or(""),
                     .faults = table.number("faults", 1, most_faults),
                     .band = table.flag("band").value_or(false),
                     .screens = table.flag("screens").value_or(false)};
    if (commands && config_.study.compile_commands.filename() != "compile_commands.json") {
      table.fail("compile_commands", "it does not name a compile_commands.json",
                 R"(Write it as compile_commands = "build/compile_commands.json".)");
    }
  }

  void read_deadlines(const ConfigTable& table) {
    Deadlines& deadlines = config_.deadlines;
    for (const auto& [key, time] : {std::pair("start", &deadlines.start),
                                    {"step", &deadlines.step},
                                    {"horizon", &deadlines.horizon}}) {
      *time = std::chrono::ceil<std::chrono::milliseconds>(table.duration(key).value_or(*time));
      if (*time > std::chrono::hours(1)) {
        table.fail(key, std::string(key) + " is longer than an hour",
                   "A number without a unit is in seconds.");
      }
    }
  }

  static std::optional<std::size_t> test_count(const ConfigTable& table, const std::string& key) {
    if (table.find(key) == nullptr || !table.find(key)->is_string()) {
      return table.number(key, 0, largest_suite);
    }
    if (table.text(key) != "all") {
      table.fail(key, key + " must be a number or \"all\"",
                 fmt::format(R"(Write it as {0} = 500 or {0} = "all")", key));
    }
    return all_tests;
  }

  void read_suite(const ConfigTable& table) {
    SuiteSize& suite = config_.suite;
    for (std::size_t length = 1; length <= longest_walk; ++length) {
      if (const auto count = test_count(table, fmt::format("length_{}", length))) {
        suite.sequences[length] = *count;
      }
    }
    suite.windows = test_count(table, "windows").value_or(suite.sequences[2]);
    suite.seed = static_cast<std::uint64_t>(table.number("seed", 0, INT64_MAX).value_or(1));
  }

  void read_service(const ConfigTable& table) {
    if (table.text("command").value_or("").empty()) {
      table.fail("command", "a service needs a command", "Add command = \"./server\" to it.");
    }
    config_.services.push_back({table.text("command").value_or(""),
                                static_cast<int>(table.number("port", 1, 65535).value_or(0))});
  }

  void read_setup(const ConfigTable& table) {
    const std::string name = table.text("name").value_or("");
    if (name.empty()) {
      table.fail("name", "a set-up needs a name", "Add name = \"document\" to it.");
    }
    const Config::Setup setup{table.texts("arguments"),
                              folder_at(table, "fixtures").value_or(config_.fixtures),
                              table.text("path").value_or("")};
    if (!config_.setups.emplace(name, setup).second) {
      table.fail("name", "there are two set-ups named " + name, "Rename one of them.");
    }
    config_.events.setups.push_back({name, steps_in(table), table.place("steps")});
    config_.events.fixture_files[setup_id(name)] = files_in(setup.fixtures);
  }

  void read_sequence(const ConfigTable& table) {
    const Script script{table.text("setup").value_or(""), steps_in(table), table.place("steps")};
    if (script.steps.empty()) {
      table.fail("steps", "a sequence needs steps", "Add steps = ['click File > New'] to it.");
    }
    if (!script.setup.empty() && !config_.setups.contains(script.setup)) {
      table.fail("setup", "there is no set-up named " + script.setup,
                 "Give it a [[setups]] entry with that name.");
    }
    config_.events.sequences.push_back(script);
  }

  static std::vector<std::string> steps_in(const ConfigTable& table) {
    std::vector<std::string> steps = table.texts("steps");
    if (steps.size() > most_steps) {
      table.fail("steps", fmt::format("there are more than {} steps", most_steps),
                 "Split them up.");
    }
    return steps;
  }

  void read_rule(const ConfigTable& table) {
    IgnoreRule& rule = config_.rules.emplace_back();
    rule.origin = table.place("");
    std::string all_fields;
    for (const auto& [key, field] : {std::pair("window", &rule.window),
                                     {"widget", &rule.widget},
                                     {"key", &rule.key},
                                     {"property", &rule.property}}) {
      all_fields += * field = table.text(key).value_or("");
    }
    const std::string pattern = table.text("pattern").value_or("");
    if (all_fields.empty() && pattern.empty()) {
      table.fail("", "this rule would ignore everything",
                 "Give it a window, a widget, a property or a pattern.");
    }
    if (const std::string problem = pattern.empty() ? "" : rule.set_pattern(pattern);
        !problem.empty()) {
      table.fail("pattern", "the pattern is not a regular expression: " + problem,
                 "In 'single quotes', a backslash needs no doubling.");
    }
  }

  fs::path file_;
  fs::path folder_;
  Config config_;
};

} // namespace

Config read_config(const fs::path& file) {
  if (!fs::is_regular_file(file) || access(file.c_str(), R_OK) != 0) {
    throw ToolError(ExitStatus::usage, "cannot read " + file.string(),
                    "Check the path and the file's permissions.");
  }
  if (fs::file_size(file) > largest_file) {
    throw ToolError(ExitStatus::usage, file.string() + " is larger than 1 MiB",
                    "Check that it is the file that you meant.");
  }
  try {
    return Reader(file).read(toml::parse(read_file(file)));
  } catch (const toml::parse_error& error) {
    throw ToolError(
        ExitStatus::usage,
        fmt::format("{}:{}: {}", file.string(), error.source().begin.line, error.description()),
        "The file must be TOML, saved as UTF-8. Texts go in straight quotes: key = \"value\"");
  }
}

std::string toml_string(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

} // namespace guidart
