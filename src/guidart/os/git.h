#pragma once

#include "guidart/os/job.h"

#include <set>

namespace guidart {

/// The user's own repository. Nothing here writes to it.
struct Repository {
  fs::path top;

  static std::optional<Repository> around(const fs::path& folder);
  /// Where it was cloned from, or else itself.
  [[nodiscard]] std::string origin() const;
  /// The lines that differ between `revision` and the files as they are now, by absolute path. Each
  /// is there with its old and its new number. Where lines were only added or removed, so are those
  /// around.
  [[nodiscard]] std::map<fs::path, std::set<int>> changed_lines(const std::string& revision) const;
};

/// A checkout that is guidart's alone.
class Checkout {
public:
  explicit Checkout(fs::path folder) : folder_(std::move(folder)) {}

  /// Makes it exactly the newest commit of `branch`, with nothing left of an earlier build.
  [[nodiscard]] JobResult update(const std::string& repository, const std::string& branch,
                                 const fs::path& log) const;
  [[nodiscard]] std::string head() const;
  /// A line for each of the latest `most` commits after `since`, newest first. Where that is empty
  /// or is not known any more, only for the newest.
  [[nodiscard]] std::vector<std::string> commits_after(const std::string& since,
                                                       std::size_t most) const;

private:
  [[nodiscard]] Arguments git(const Arguments& arguments) const;

  fs::path folder_;
};

} // namespace guidart
