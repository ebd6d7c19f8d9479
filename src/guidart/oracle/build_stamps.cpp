#include "guidart/oracle/build_stamps.h"

#include <re2/re2.h>

namespace guidart {
namespace {

/// A bare number is a stamp only after a word that says so, or as part of a date: "3 files" in a
/// title and "Users: 12" in an About box are state.
const RE2& stamp() {
  static const std::string month = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
  static const std::string day = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?";
  static const RE2 pattern(
      R"((?i)\b(?:v?\d+(?:\.\d+)+(?:[-+~.]?\w+)*)"
      R"(|(?:version|build|rev|revision|commit|release|nightly|r|v)[ :#]*(?:\d[\w.+~-]*|[0-9a-f]{7,}))"
      R"(|g?[0-9a-f]{7,64}(?:-dirty)?)"
      R"(|\d{4}-\d\d-\d\d(?:T[\d:.]+Z?)?|\d\d?/\d\d?/\d{2,4}|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)"
      "|" +
      day + month +
      R"( +\d\d?,?(?: +\d\d:\d\d:\d\d)?(?: +[a-z]{3,4})? +\d{4})"
      "|" +
      day + R"(\d\d? +)" + month + R"( +\d{4})\b)");
  return pattern;
}

bool lies_in_stamp(const std::string& text, Span span) {
  // A one-digit day is padded with a space, so spaces at a hunk's ends say nothing.
  for (; span.begin < span.end && text[span.begin] == ' '; ++span.begin) {
  }
  for (; span.begin < span.end && text[span.end - 1] == ' '; --span.end) {
  }
  re2::StringPiece match;
  for (std::size_t at = 0;
       at <= span.begin && stamp().Match(text, at, text.size(), RE2::UNANCHORED, &match, 1);) {
    const auto begin = static_cast<std::size_t>(match.data() - text.data());
    at = begin + match.size();
    if (span.begin < at && begin <= span.end && has_digit({match.data(), match.size()}) &&
        (Span{begin, at}.contains(span) || is_one_word(span.of(text)))) {
      return true;
    }
  }
  return false;
}

} // namespace

bool is_about_box(const Widget& window) {
  static const RE2 about(
      R"((?i)about|über|propos|acerca|sobre|informazioni|о программе|关于|について)");
  return RE2::PartialMatch(window.get("title") + " " + window.type + " " + window.id, about);
}

bool is_build_stamp(const Difference& difference, const Hunk& hunk, const Widget& window) {
  // A saved file has many numbers, and a stamp only after a word that says so.
  static const RE2 signature(R"((?i)(?:version|generat|creat|produc|written|saved)[^\n]{0,40}$)");
  const bool may_be_stamp =
      difference.property == "content"
          ? RE2::PartialMatch(difference.expected.substr(0, hunk.from.begin), signature)
          : difference.property == "title" || is_about_box(window);
  return may_be_stamp && lies_in_stamp(difference.expected, hunk.from) &&
         lies_in_stamp(difference.actual, hunk.to);
}

} // namespace guidart
