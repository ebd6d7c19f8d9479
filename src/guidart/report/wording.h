#pragma once

#include "guidart/run/result.h"

/// Phrases that every kind of report shares.
namespace guidart {

/// Makes the commands that a report suggests.
struct CommandHints {
  /// What every command needs after it, such as " --dir out".
  std::string flags;

  [[nodiscard]] std::string replay(const Finding& finding) const {
    return "guidart replay " + test_label(finding.test) + flags;
  }
  [[nodiscard]] std::string accept(const Finding& finding) const {
    return "guidart accept " + finding.id + flags;
  }
};

/// "click Edit > Undo; close Find", or "start" for none.
std::string steps_text(const std::vector<std::string>& events);

/// One line that says what is wrong.
std::string headline(const Finding& finding);

/// Both values in quotes on one line each, cut down to the part around their first difference.
std::pair<std::string, std::string> excerpts(const Difference& difference);

/// "412 tests: 409 passed, 3 changed".
std::string tally_text(const RunResult& result);

/// "400 tests branched, 12 from a fresh start", and then a line for each reason, commonest first.
std::vector<std::string> launches_text(const RunInfo& run);

/// "96 of 120 (80%)".
std::string share_text(const Share& share);
std::string coverage_text(const GuiCoverage& coverage);

/// "lines 96 of 120 (80%), branches …". Empty if the code's coverage was not measured.
std::string code_coverage_text(const RunResult& result);

/// "No findings", "3 findings", "Not tested: the build fails".
std::string verdict_text(const RunResult& result);

/// "2027-01-01 02:00 UTC".
std::string time_text(std::int64_t time);

/// A finding in full, as plain text.
std::string finding_text(const Finding& finding, const CommandHints& hints);

} // namespace guidart
