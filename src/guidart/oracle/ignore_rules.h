#pragma once

#include "guidart/model/finding.h"
#include "guidart/oracle/words.h"

#include <memory>

namespace re2 {
class RE2;
}

namespace guidart {

/// A difference that the user does not care about. Every field that is set must match.
class IgnoreRule {
public:
  /// Text in the window's title, and in the widget's path. `*` stands for anything.
  std::string window;
  std::string widget;
  /// The widget's key in hexadecimal, which survives renaming.
  std::string key;
  std::string property;
  /// Where the user wrote it.
  std::string origin;

  /// Limits the rule to the parts of a value that match a regular expression.
  /// Returns what is wrong with it, or nothing.
  std::string set_pattern(const std::string& pattern);

  [[nodiscard]] bool covers(const Difference& difference, const std::string& window_title,
                            const Hunk& hunk) const;

private:
  std::shared_ptr<const re2::RE2> pattern_;
};

} // namespace guidart
