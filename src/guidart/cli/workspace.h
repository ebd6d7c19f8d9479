#pragma once

#include "guidart/cli/config.h"
#include "guidart/cli/options.h"
#include "guidart/driver/agent/driver_choice.h"
#include "guidart/model/error.h"
#include "guidart/report/progress_display.h"
#include "guidart/report/wording.h"
#include "guidart/run/subject.h"
#include "guidart/store/folder.h"

namespace guidart {

/// One build, with workers that start when they are first needed.
struct Application {
  LaunchPlan plan;
  std::unique_ptr<Pool> pool;
  Subject subject;
  /// Of a desktop application, once it has started.
  std::shared_ptr<const DriverChoice> choice;
  /// The folder that guidart serves, for a web application.
  fs::path served;
};

/// What every command starts from: the command line, the settings and the folder.
class Workspace {
public:
  explicit Workspace(Options given);

  const Options options;
  Config config;
  /// Applications are launched so that their code's coverage can be measured.
  bool counts_code;
  /// As in a LaunchPlan.
  std::int64_t new_files_since = 0;
  Folder folder;
  ProgressDisplay progress;
  const Style style{stdout};
  const Budget budget;

  [[nodiscard]] fs::path config_file() const {
    return options.config.empty() ? "guidart.toml" : options.config;
  }

  /// `command` comes from the command line. If it is empty, the settings' is taken.
  [[nodiscard]] Application application(const std::string& command) const;
  /// The build that a stored run or baseline was made with.
  [[nodiscard]] Application application(const BuildFacts& build) const;

  [[nodiscard]] std::size_t workers() const;
  /// The settings' size, with the command line's on top.
  [[nodiscard]] SuiteSize suite_size() const;
  [[nodiscard]] CommandHints hints() const;
  /// It also says so if the shard was taken from the environment.
  [[nodiscard]] Shard shard() const;

  /// Prints `for_people`, or with --json `for_programs`.
  void print(const std::string& for_people, const std::string& for_programs) const;

private:
  [[nodiscard]] Application prepare(const std::string& command, const fs::path& found_from) const;
};

/// The folder with the supervisor and the agents.
fs::path runtime_folder();

} // namespace guidart
