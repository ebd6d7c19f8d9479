#include "guidart/study/builder.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/os/cores.h"
#include "guidart/report/mail.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace guidart {
namespace {

constexpr int deepest_build_tree = 2;

struct Units {
  std::string compiler;
  std::vector<fs::path> files;
};

Units units_in(const fs::path& compile_commands) {
  Units units;
  try {
    for (const nlohmann::json& unit : nlohmann::json::parse(read_file(compile_commands))) {
      units.files.push_back(fs::path(unit.at("directory")) / unit.at("file"));
      const Arguments words = unit.contains("arguments")
                                  ? unit["arguments"].get<Arguments>()
                                  : split(unit.at("command").get<std::string>(), ' ');
      units.compiler = words.at(words.at(0).ends_with("ccache") ? 1 : 0);
    }
  } catch (const std::exception& error) {
    throw ToolError(ExitStatus::usage,
                    compile_commands.string() + " is no compilation database: " + error.what(),
                    "Let the build write it again.");
  }
  return units;
}

} // namespace

Builder::Builder(StudySettings settings, Places places, std::chrono::seconds deadline)
    : settings_(std::move(settings)), places_(std::move(places)), deadline_(deadline) {
  fs::remove_all(scratch());
  fs::create_directories(scratch());
  environment_.erase(password_variable);
  environment_["TMPDIR"] = scratch();
  // It does not know of the flags that `instrument` adds.
  environment_["CCACHE_DISABLE"] = "1";
}

void Builder::build_good() {
  find_compile_commands();
  choose_command();
  if (!fs::exists(compile_commands())) {
    build_or_fail();
    find_compile_commands();
  }
  if (fs::exists(compile_commands())) {
    instrument();
    build_or_fail();
  } else if (settings_.patches.empty()) {
    throw ToolError(ExitStatus::usage,
                    "there is no " + (compile_commands().empty()
                                          ? "compile_commands.json in " + places_.directory.string()
                                          : compile_commands().string()),
                    "CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and `bear -- make` "
                    "does too. For other languages than C and C++, give --patches FOLDER.");
  }
}

JobResult Builder::build() const {
  return settings_.build.empty() ? JobResult{} : run({"sh", "-c", settings_.build});
}

JobResult Builder::run(const Arguments& command) const {
  Arguments confined{"bwrap", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev"};
  const auto bind = [&](const char* how, const fs::path& folder) {
    confined.insert(confined.end(), {how, folder, folder});
  };
  if (const auto home = environment_.find("HOME"); home != environment_.end()) {
    for (const char* cache : {".cache", ".gradle", ".m2", ".npm"}) {
      bind("--bind-try", fs::path(home->second) / cache);
    }
  }
  bind("--bind", places_.directory);
  bind("--ro-bind", places_.state);
  bind("--bind", scratch());
  confined.insert(confined.end(), command.begin(), command.end());
  return run_job(
      {confined, places_.directory, environment_, deadline_, places_.state / "study/build.log"});
}

void Builder::find_compile_commands() {
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator entry(places_.directory);
       compile_commands().empty() && entry != end(entry); ++entry) {
    if (entry->path().filename() == "compile_commands.json" && entry->is_regular_file()) {
      found.push_back(fs::canonical(entry->path()));
    } else if (entry.depth() == deepest_build_tree || entry->path() == places_.state) {
      entry.disable_recursion_pending();
    }
  }
  const auto rank = [&](const fs::path& file) {
    const auto depth = std::distance(file.begin(), file.end());
    return std::pair(is_within(places_.program, file.parent_path()) ? -depth : depth, file);
  };
  if (!found.empty()) {
    settings_.compile_commands = std::ranges::min(found, {}, rank);
  }
}

void Builder::choose_command() {
  if (!settings_.build.empty() || compile_commands().empty()) {
    return;
  }
  const fs::path tree = compile_commands().parent_path();
  if (!fs::exists(tree / "build.ninja") && !fs::exists(tree / "Makefile")) {
    throw ToolError(ExitStatus::usage, "it is not known how to build the application",
                    "Give the command with --build, or as `build` under [study].");
  }
  settings_.build =
      fmt::format("{} -C {} -j {}", fs::exists(tree / "build.ninja") ? "ninja" : "make",
                  shell_quoted(tree), usable_cores().size());
}

/// A build tree that is configured already takes no flags from the environment. But GCC reads a
/// file of specs from its library path, whatever starts it. Unoptimised code keeps all its lines.
void Builder::instrument() {
  const Units units = units_in(compile_commands());
  for (const fs::path& file : units.files) {
    if (std::error_code missing; is_within(fs::weakly_canonical(file), places_.directory)) {
      fs::last_write_time(file, fs::file_time_type::clock::now(), missing);
    }
  }
  const Finished specs = run_program({units.compiler, "-dumpspecs"}, own_environment());
  counts_ = specs.succeeded();
  if (!counts_) {
    return;
  }
  write_file(scratch() / "gcc/specs",
             specs.output + "*self_spec:\n+ --coverage -O0 -U_FORTIFY_SOURCE\n\n");
  std::string& libraries = environment_["LIBRARY_PATH"];
  libraries = (scratch() / "gcc").string() + (libraries.empty() ? "" : ":") + libraries;
}

void Builder::build_or_fail() const {
  if (const JobResult result = build(); !result.failure.empty()) {
    throw ToolError(ExitStatus::cannot_test,
                    fmt::format("the build fails with no fault in it: `{}` {}", settings_.build,
                                result.failure),
                    result.output + "\nIt can write only within " + places_.directory.string());
  }
}

} // namespace guidart
