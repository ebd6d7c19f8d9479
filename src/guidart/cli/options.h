#pragma once

#include "guidart/oracle/judge.h"
#include "guidart/os/files.h"
#include "guidart/rip/budget.h"
#include "guidart/study/settings.h"

namespace guidart {

/// The command line. Each command reads the members that it has flags for.
struct Options {
  std::string command;
  std::string app;
  std::string old_app;
  /// The test to replay, the findings to accept or to write up, or the line of the source.
  std::vector<std::string> ids;

  fs::path dir = ".guidart";
  fs::path config;
  bool json = false;
  std::size_t workers = 0;
  bool fresh = false;
  std::optional<Budget::Seconds> budget;

  std::optional<std::size_t> length;
  std::optional<std::size_t> sample;
  std::optional<std::uint64_t> seed;
  bool missing = false;

  std::optional<OracleLevel> oracle;
  std::string grep;
  std::size_t max_failures = 0;
  bool last_failed = false;
  std::size_t shard = 1;
  std::size_t shards = 1;
  /// The variable that the shard is from, if no flag gave it.
  std::string shard_variable;
  bool coverage = false;
  std::string changed_since;
  std::size_t slurm_tasks = 0;
  /// The shards to merge.
  std::vector<fs::path> folders;

  StudySettings study;

  bool systemd = false;
  bool install = false;

  bool headed = false;
  fs::path pictures;

  bool all = false;
  bool no_record = false;
  fs::path from;
};

/// Nothing if the arguments asked for help or the version, which is then printed.
/// Throws a ToolError on wrong usage.
std::optional<Options> parse_arguments(int count, const char* const* arguments);

} // namespace guidart
