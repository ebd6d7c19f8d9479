#pragma once

#include "guidart/report/wording.h"

namespace guidart {

/// How a run stands to those before it.
class News {
public:
  explicit News(const RunResult& result);

  /// The run with which the finding's present spell began, or null if that is this one.
  [[nodiscard]] const RunSummary* first_seen(const Finding& finding) const;
  /// "in this run", or that run's time. With the commit, where there is one.
  [[nodiscard]] std::string first_seen_text(const Finding& finding) const;
  /// Findings of the run before whose tests have now passed.
  [[nodiscard]] const std::vector<Finding>& gone() const { return gone_; }

  /// "1 new, 2 as before, 1 gone".
  [[nodiscard]] std::string text() const;
  /// What to do next, in a sentence, and the command for it if there is one.
  [[nodiscard]] std::pair<std::string, std::string> advice(const CommandHints& hints) const;

private:
  const RunResult& result_;
  std::vector<Finding> gone_;
};

} // namespace guidart
