#pragma once

#include "guidart/run/result.h"
#include "guidart/run/runner.h"
#include "guidart/store/folder.h"
#include "support/fake_gui.h"

namespace guidart {

using Part = FakeGui::Part;

/// A folder that is deleted with this object.
class TemporaryFolder {
public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  fs::path path;
};

/// guidart's commands on fake applications, with one worker and a folder of their own.
class Project {
public:
  GuiModel rip(const FakeApp& app);
  void record(const FakeApp& app, const Budget& budget = {});
  void record_missing(const FakeApp& app);
  RunResult run(const FakeApp& app);
  RunResult compare(const FakeApp& old_build, const FakeApp& new_build);
  /// The latest run, judged again.
  RunResult report();
  void accept(const std::vector<Finding>& findings);

  TemporaryFolder scratch;
  Folder folder{scratch.path};
  EventSettings events;
  SuiteSize size{.sequences = {{1, all_tests}, {2, all_tests}}};
  RunOptions options;
  std::string font = "Sans";
  std::string rendering;
  bool can_branch = false;
  bool fresh_only = false;
  /// Of the latest command.
  std::size_t launches = 0;

private:
  void with_subject(const FakeApp& app, const std::function<void(const Subject&)>& work);

  Progress silent_;
  std::size_t all_launches_ = 0;
};

/// Throws if the model has no event of this name.
const Event& event_named(const GuiModel& model, const std::string& name);
std::vector<std::string> event_names(const GuiModel& model);

/// Each finding as "steps: widget property expected -> actual", or "steps: kind".
std::vector<std::string> findings_of(const RunResult& result);

} // namespace guidart
