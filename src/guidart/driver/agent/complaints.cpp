#include "guidart/driver/agent/complaints.h"

#include "guidart/model/text.h"

#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t most_complaints = 20;
constexpr std::size_t longest_complaint = 300;

} // namespace

void add_complaints(const std::string& printed, std::set<std::string>& complaints) {
  // Qt calls its own misuse a warning, where GTK calls it critical.
  static const RE2 complaint(
      R"(CRITICAL \*\*|^Critical: |^(?:qt\S+: )?(?:QObject|QMetaObject|QPainter|QLayout):)"
      R"(|\bASSERT\b|(?i:\bassert(?:ion)?\b.*\bfail))",
      RE2::Latin1);
  static const RE2 origin(R"(^(?:\*\* )?\(\S+:\d+\): | \*\*(:) [\d:.]+:)", RE2::Latin1);
  static const RE2 folders(R"((?:[\w.+~-]*/)+)", RE2::Latin1);
  static const RE2 numbers(R"(\b(?:0x[0-9a-f]+|\d+)\b)", RE2::Latin1);
  for (std::string& line : split(printed, '\n')) {
    if (complaints.size() < most_complaints && RE2::PartialMatch(line, complaint)) {
      RE2::GlobalReplace(&line, origin, "\\1");
      RE2::GlobalReplace(&line, folders, "");
      RE2::GlobalReplace(&line, numbers, "#");
      complaints.insert(one_line(line, longest_complaint));
    }
  }
}

} // namespace guidart
