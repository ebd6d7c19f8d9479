#pragma once

#include "guidart/store/baseline.h"
#include "guidart/store/history.h"

namespace guidart {

/// The folder with all stored state. The baseline in it is never written to: a new one is made
/// beside it as a draft, and takes its place in one step.
class Folder {
public:
  explicit Folder(fs::path path) : path_(std::move(path)) {}

  /// Creates the folder, and keeps other commands from changing it while this object lives.
  /// Throws a ToolError if one already does.
  void claim();

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] fs::path baseline_file() const { return path_ / "baseline.db"; }
  [[nodiscard]] fs::path history_file() const { return path_ / "history.db"; }
  /// What `rip` found: a baseline with no tests.
  [[nodiscard]] fs::path model_file() const { return path_ / "model.db"; }
  /// What `record --shard` made. It is no baseline until it is merged with the others.
  [[nodiscard]] fs::path shard_file() const { return path_ / "baseline.shard.db"; }
  [[nodiscard]] fs::path coverage_file() const { return path_ / "coverage.db"; }
  [[nodiscard]] fs::path report_folder() const { return path_ / "report"; }

  /// These throw a ToolError with the next step if the file is missing.
  [[nodiscard]] std::unique_ptr<Baseline> open_baseline() const;
  /// Also if its latest run was not against `baseline`.
  [[nodiscard]] std::unique_ptr<History> open_history(const Baseline& baseline) const;

  /// The unfinished draft with this fingerprint, or else a new one: empty, or a copy of the
  /// baseline. No draft has the fingerprint 0.
  enum class Start { empty, from_baseline };
  [[nodiscard]] std::unique_ptr<Baseline> open_draft(Start start, Key fingerprint) const;

  /// Makes the draft the baseline, and keeps the one before as baseline.previous.db.
  enum class Previous { replaced, left_alone };
  void publish(std::unique_ptr<Baseline> draft, Previous previous = Previous::replaced) const;
  /// The same for the baseline of another folder, which stays there too.
  void adopt_baseline_of(const Folder& other, Previous previous = Previous::replaced) const;
  void save_model(const GuiModel& model, const BaselineInfo& info) const;

private:
  fs::path path_;
  Descriptor lock_;
};

} // namespace guidart
