#pragma once

#include "guidart/coverage/gcov.h"
#include "guidart/coverage/jacoco.h"
#include "guidart/coverage/v8.h"

#include <mutex>

namespace guidart {

/// Gathers the counters of a run's tests, whichever tool they are from. Thread-safe.
class CoverageCollector {
public:
  struct Places {
    /// The application's working directory, under which its sources are looked for.
    fs::path directory;
    fs::path runtime;
    /// Of a web application that guidart serves.
    fs::path served;
  };
  explicit CoverageCollector(Places places);

  /// `build` has the build's files, as `BuildFacts::files` does.
  void add(Key test, const Counters& counters, const std::map<std::string, std::string>& build);
  [[nodiscard]] bool has_counted() const { return !coverage_.points().empty(); }
  /// It also writes gcov's summed counters into `sums`.
  CodeCoverage finish(const fs::path& sums);

private:
  Places places_;
  std::mutex mutex_;
  CodeCoverage coverage_;
  Sources sources_;
  GcovReader gcov_;
  V8Reader v8_;
  std::optional<JacocoReader> jacoco_;
};

} // namespace guidart
