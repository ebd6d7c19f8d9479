#pragma once

#include "guidart/os/job.h"
#include "guidart/study/settings.h"

namespace guidart {

/// Runs the user's build where it can write only to the working directory and to the usual caches.
class Builder {
public:
  struct Places {
    fs::path directory;
    /// The folder of all stored state.
    fs::path state;
    /// What the application's command starts with, to tell its build tree from others.
    fs::path program;
  };
  Builder(StudySettings settings, Places places, std::chrono::seconds deadline);

  /// Builds the sound source, and makes GCC count from now on. Throws a ToolError if it fails.
  void build_good();
  [[nodiscard]] JobResult build() const;
  [[nodiscard]] JobResult run(const Arguments& command) const;

  /// These are known after `build_good`. The first is empty if there is no such file.
  [[nodiscard]] const fs::path& compile_commands() const { return settings_.compile_commands; }
  [[nodiscard]] bool counts() const { return counts_; }
  /// A folder that `run` may write to.
  [[nodiscard]] fs::path scratch() const { return places_.state / "study/scratch"; }

private:
  void find_compile_commands();
  void choose_command();
  void instrument();
  void build_or_fail() const;

  StudySettings settings_;
  Places places_;
  std::chrono::seconds deadline_;
  Environment environment_ = own_environment();
  bool counts_ = false;
};

} // namespace guidart
