#pragma once

#include "guidart/report/wording.h"

namespace guidart {

struct Letter {
  /// On one line.
  std::string subject;
  std::string text;
  std::string html;
};

/// `board` is the address of the published board, or empty.
Letter letter_about(const RunResult& result, const CommandHints& hints, const std::string& board);

} // namespace guidart
