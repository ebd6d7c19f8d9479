#include "guidart/driver/agent/loaded_files.h"

#include "guidart/model/error.h"
#include "guidart/model/key.h"
#include "guidart/os/needed_files.h"

#include <fmt/core.h>

namespace guidart {
namespace {

constexpr int most_files_searched = 20'000;

std::string hash_of(const fs::path& file) { return to_hex(key_of(read_file(file))); }

template <typename Visit> void for_each_file(const fs::path& folder, Visit visit) {
  std::error_code ignored;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         ignored);
  for (int searched = 0; entry != end(entry) && searched < most_files_searched;
       entry.increment(ignored), ++searched) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored)) {
      visit(entry->path());
    }
  }
}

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
  for_each_file(installation, [&](const fs::path& own) {
    const auto twin = foreign.find(own.filename());
    if (twin != foreign.end() && hash_of(own) != files.at(twin->second)) {
      throw ToolError(ExitStatus::cannot_test,
                      fmt::format("{} has its own {}, but loads {} instead", program.string(),
                                  own.string(), twin->second.string()),
                      fmt::format("A copied build keeps the original's RUNPATH. Build it in its "
                                  "own folder, or start its "
                                  "command with LD_LIBRARY_PATH={}",
                                  shell_quoted(own.parent_path())));
    }
  });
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
  std::map<std::string, std::string> files{{loaded.at(0), hash_of(loaded.at(0))}};
  for (const std::string& library : loaded) {
    if (!is_system(library) && !is_within(library, sandbox_run_folder) &&
        !is_within(library, plan.runtime)) {
      files.emplace(library, hash_of(library));
    }
  }
  if (!is_system(loaded[0])) {
    check_for_own_copies(loaded[0], files);
  }
  for (const std::string& word : plan.command) {
    std::error_code ignored;
    if (const fs::path file = plan.directory / word; fs::is_regular_file(file, ignored)) {
      files.emplace(fs::canonical(file), hash_of(file));
    }
  }
  if (const fs::path script = own_program(plan, loaded[0]);
      script != loaded[0] && !is_system(script)) {
    for_each_file(installation_of(script), [&](const fs::path& file) {
      if (file.extension() == ".py") {
        files.emplace(file, hash_of(file));
      }
    });
  }
  return files;
}

} // namespace guidart
