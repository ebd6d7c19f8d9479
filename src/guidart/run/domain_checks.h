#pragma once

#include "guidart/driver/driver.h"
#include "guidart/os/command_line.h"

#include <mutex>
#include <unordered_map>

namespace guidart {

/// The user's own oracles: commands that read a state as JSON, and fail if it is wrong. Each runs
/// once for each distinct state. Thread-safe.
class DomainChecks {
public:
  struct Check {
    /// As the user wrote it.
    std::string name;
    CommandLine command;
  };

  DomainChecks(std::vector<Check> checks, fs::path directory)
      : checks_(std::move(checks)), directory_(std::move(directory)) {}

  /// Attaches a node for each check that fails. Throws a ToolError if one gives no verdict.
  void apply(Snapshot& snapshot);

private:
  [[nodiscard]] std::vector<Widget> failures_in(const Snapshot& snapshot) const;

  std::vector<Check> checks_;
  fs::path directory_;
  std::mutex mutex_;
  std::unordered_map<Key, std::vector<Widget>> failures_;
};

/// `driver`, with `checks` applied to each of its snapshots.
std::unique_ptr<Driver> with_checks(std::unique_ptr<Driver> driver,
                                    std::shared_ptr<DomainChecks> checks);

} // namespace guidart
