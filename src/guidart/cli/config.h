#pragma once

#include "guidart/cli/nightly_config.h"
#include "guidart/driver/cdp/web_app.h"
#include "guidart/generate/suite.h"
#include "guidart/oracle/judge.h"
#include "guidart/rip/offers.h"
#include "guidart/study/settings.h"

namespace guidart {

/// guidart.toml, as docs/configuration.md describes it. Its paths are absolute.
struct Config {
  struct BackEnd {
    std::string command;
    int port = 0;
  };

  struct Setup {
    std::vector<std::string> arguments;
    fs::path fixtures;
    /// Of a web application: the page to start at.
    std::string path;
  };

  std::string command;
  /// The folder that the file is in, unless it names another.
  fs::path directory;
  Environment environment;
  fs::path fixtures;
  std::vector<fs::path> mounts;
  std::vector<BackEnd> services;
  /// By name. Their steps are in `events`.
  std::map<std::string, Setup> setups;
  /// The commands of the domain oracles.
  std::vector<std::string> checks;
  /// "desktop", "web", or empty to find out.
  std::string kind;
  /// "agent", "atspi", or empty to find out.
  std::string driver;
  WebSettings web;
  bool sandbox = true;
  /// A Wednesday, 15 May 2024, 10:20:30 UTC.
  std::int64_t date = 1'715'768'430;

  EventSettings events;
  Deadlines deadlines;
  SuiteSize suite;
  OracleLevel oracle = OracleLevel::L4;
  std::vector<IgnoreRule> rules;

  /// How many runs the history keeps. 0 for all.
  std::size_t keep_runs = 0;
  NightlySettings nightly;
  MailSettings mail;
  StudySettings study;
};

/// Throws a ToolError with the file, the line and a suggestion at the first thing that is wrong.
Config read_config(const fs::path& file);

/// `text` as a TOML string, with its quotes.
std::string toml_string(const std::string& text);

} // namespace guidart
