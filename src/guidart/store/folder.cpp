#include "guidart/store/folder.h"

#include "guidart/model/error.h"

namespace guidart {
namespace {

constexpr const char* draft_name = "baseline.draft.db";

/// A journal that outlived its database would be rolled back into the next one of that name.
void remove_database(const fs::path& path) {
  fs::remove(path.string() + "-journal");
  fs::remove(path);
}

/// Not fs::copy_file, which reports a full disk as an input/output error.
void copy_database(const fs::path& from, const fs::path& to) {
  const std::string content = read_file(from);
  if (content.size() != fs::file_size(from)) {
    throw ToolError(ExitStatus::cannot_test, "cannot read " + from.string());
  }
  write_file(to, content);
}

} // namespace

void Folder::claim() {
  if (lock_) {
    return;
  }
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) {
    throw ToolError(ExitStatus::usage,
                    "cannot make the folder " + path_.string() + ": " + error.message(),
                    "Choose another with --dir.");
  }
  lock_ = try_lock(path_ / "lock");
  if (!lock_) {
    throw ToolError(ExitStatus::cannot_test, "another guidart is using " + path_.string(),
                    "Wait for it to end, or give this one a folder of its own with --dir.");
  }
}

std::unique_ptr<Baseline> Folder::open_baseline() const {
  if (!fs::exists(baseline_file())) {
    throw ToolError(ExitStatus::cannot_test, "there is no baseline in " + path_.string(),
                    fs::exists(path_ / draft_name)
                        ? "A recording was begun. Run the same `guidart record` again to finish it."
                    : fs::exists(shard_file())
                        ? "It has one shard of a recording. Join them all: guidart merge DIR…"
                        : "Record one from a good build: guidart record APP");
  }
  return std::make_unique<Baseline>(baseline_file(), Database::Access::read);
}

std::unique_ptr<History> Folder::open_history(const Baseline& baseline) const {
  auto history = fs::exists(history_file())
                     ? std::make_unique<History>(history_file(), Database::Access::read)
                     : nullptr;
  if (history == nullptr || !history->latest) {
    throw ToolError(ExitStatus::cannot_test, "there is no run in " + path_.string(),
                    "Run the tests first: guidart run APP");
  }
  if (history->latest->lineage != baseline.info.lineage) {
    throw ToolError(ExitStatus::cannot_test,
                    "the latest run in " + path_.string() + " was made against another baseline",
                    "Run the tests again: guidart run APP");
  }
  return history;
}

std::unique_ptr<Baseline> Folder::open_draft(Start start, Key fingerprint) const {
  const fs::path path = path_ / draft_name;
  if (fs::exists(path) && fingerprint != 0) {
    try {
      auto draft = std::make_unique<Baseline>(path, Database::Access::write);
      if (draft->info.fingerprint == fingerprint && !draft->model.events().empty()) {
        return draft;
      }
    } catch (const ToolError&) { // NOLINT(bugprone-empty-catch)
      // A draft that was cut off while it was being copied holds nothing of value.
    }
  }
  remove_database(path);
  if (start == Start::from_baseline) {
    copy_database(baseline_file(), path);
  }
  auto draft = std::make_unique<Baseline>(path, Database::Access::write);
  draft->info.fingerprint = fingerprint;
  return draft;
}

void Folder::publish(std::unique_ptr<Baseline> draft, Previous previous) const {
  draft->info.fingerprint = 0;
  draft->commit();
  draft->compact();
  const bool is_shard = draft->info.shard.count > 1;
  draft.reset();
  if (is_shard) {
    replace_durably(path_ / draft_name, shard_file());
    return;
  }
  if (fs::exists(baseline_file()) && previous == Previous::replaced) {
    const fs::path copy = path_ / "baseline.previous.db.new";
    copy_database(baseline_file(), copy);
    replace_durably(copy, path_ / "baseline.previous.db");
  }
  replace_durably(path_ / draft_name, baseline_file());
}

void Folder::adopt_baseline_of(const Folder& other, Previous previous) const {
  std::ignore = other.open_baseline();
  remove_database(path_ / draft_name);
  copy_database(other.baseline_file(), path_ / draft_name);
  publish(std::make_unique<Baseline>(path_ / draft_name, Database::Access::write), previous);
}

void Folder::save_model(const GuiModel& model, const BaselineInfo& info) const {
  const fs::path unfinished = model_file().string() + ".part";
  remove_database(unfinished);
  {
    Baseline file(unfinished, Database::Access::write);
    file.model = model;
    file.info = info;
    file.commit();
  }
  replace_durably(unfinished, model_file());
}

} // namespace guidart
