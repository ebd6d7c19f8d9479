#include "guidart/driver/agent/loaded_files.h"

#include "guidart/model/error.h"
#include "guidart/os/folder_hashes.h"
#include "guidart/os/needed_files.h"

#include <fmt/core.h>

namespace guidart {
namespace {

void check_for_own_copies(const fs::path& program,
                          const std::map<std::string, std::string>& files) {
  const fs::path installation = installation_of(program);
  std::map<fs::path, fs::path> foreign;
  for (const auto& [file, hash] : files) {
    if (!is_within(file, installation) && file.find(".so") != std::string::npos) {
      foreign[fs::path(file).filename()] = file;
    }
  }
  if (foreign.empty()) {
    return;
  }
  const auto has_twin = [&](const fs::path& own) { return foreign.contains(own.filename()); };
  for (const auto& [name, hash] : hash_folder(installation, has_twin)) {
    const fs::path own = name;
    if (const auto twin = foreign.find(own.filename()); hash != files.at(twin->second)) {
      throw ToolError(ExitStatus::cannot_test,
                      fmt::format("{} has its own {}, but loads {} instead", program.string(),
                                  own.string(), twin->second.string()),
                      fmt::format("A copied build keeps the original's RUNPATH. Build it in its "
                                  "own folder, or start its "
                                  "command with LD_LIBRARY_PATH={}",
                                  shell_quoted(own.parent_path())));
    }
  }
}

} // namespace

fs::path own_program(const LaunchPlan& plan, const fs::path& running) {
  if (running.filename().string().starts_with("python")) {
    for (const std::string& word : plan.command) {
      const fs::path file = (plan.directory / word).lexically_normal();
      if (word.ends_with(".py") || read_file(file, 2) == "#!") {
        return file;
      }
    }
  }
  return running;
}

std::map<std::string, std::string> hash_own_files(const LaunchPlan& plan,
                                                  const std::vector<std::string>& loaded) {
  std::map<std::string, std::string> files{{loaded.at(0), hash_of_file(loaded.at(0))}};
  for (const std::string& library : loaded) {
    if (!is_system(library) && !is_within(library, sandbox_run_folder) &&
        !is_within(library, plan.runtime)) {
      files.emplace(library, hash_of_file(library));
    }
  }
  if (!is_system(loaded[0])) {
    check_for_own_copies(loaded[0], files);
  }
  for (const std::string& word : plan.command) {
    std::error_code ignored;
    if (const fs::path file = plan.directory / word; fs::is_regular_file(file, ignored)) {
      files.emplace(fs::canonical(file), hash_of_file(file));
    }
  }
  if (const fs::path script = own_program(plan, loaded[0]);
      script != loaded[0] && !is_system(script)) {
    files.merge(hash_folder(installation_of(script),
                            [](const fs::path& file) { return file.extension() == ".py"; }));
  }
  return files;
}

} // namespace guidart
