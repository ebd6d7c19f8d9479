#include "guidart/oracle/ignore_rules.h"

#include "guidart/model/text.h"

#include <re2/re2.h>

namespace guidart {
namespace {

std::string without_matches(std::string_view text, const RE2& pattern) {
  std::string rest(text);
  RE2::GlobalReplace(&rest, pattern, "");
  return rest;
}

bool lies_in_match(const std::string& text, const Span& span, const RE2& pattern) {
  re2::StringPiece match;
  for (std::size_t at = 0;
       at <= span.begin && pattern.Match(text, at, text.size(), RE2::UNANCHORED, &match, 1);) {
    const auto begin = static_cast<std::size_t>(match.data() - text.data());
    if (Span{begin, begin + match.size()}.contains(span)) {
      return true;
    }
    at = begin + std::max<std::size_t>(match.size(), 1);
  }
  return false;
}

} // namespace

std::string IgnoreRule::set_pattern(const std::string& pattern) {
  pattern_ = std::make_shared<RE2>(pattern, RE2::Quiet);
  return pattern_->error();
}

bool IgnoreRule::covers(const Difference& difference, const std::string& window_title,
                        const Hunk& hunk) const {
  if (!mentions(window_title, window) || !mentions(difference.widget, widget) ||
      !to_hex(difference.key).starts_with(key) ||
      (!property.empty() && property != difference.property)) {
    return false;
  }
  return pattern_ == nullptr ||
         without_matches(difference.expected, *pattern_) ==
             without_matches(difference.actual, *pattern_) ||
         without_matches(hunk.from.of(difference.expected), *pattern_) ==
             without_matches(hunk.to.of(difference.actual), *pattern_) ||
         (lies_in_match(difference.expected, hunk.from, *pattern_) &&
          lies_in_match(difference.actual, hunk.to, *pattern_));
}

} // namespace guidart
