#include "guidart/driver/agent/crash_evidence.h"

#include "guidart/model/text.h"
#include "guidart/os/needed_files.h"

#include <algorithm>
#include <mutex>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t most_frames = 16;
constexpr std::size_t longest_report = 4096;

fs::path file_of(const std::string& frame) { return frame.substr(frame.find(' ') + 1); }

/// More than one name where functions were inlined.
std::vector<std::string> name_frame(const std::string& frame) {
  const std::string address = frame.substr(0, frame.find(' '));
  const fs::path file = file_of(frame);
  const std::string place = file.filename().string() + "+" + address;
  // The system's libraries are stripped, and the nearest exported name would mislead.
  const Finished found =
      is_system(file) ? Finished{} : run_program({"addr2line", "-Cfise", file, address});
  const std::vector<std::string> lines = split(found.output, '\n');
  std::vector<std::string> names;
  for (std::size_t i = 0; found.succeeded() && i + 1 < lines.size() && lines[i] != "??"; i += 2) {
    const std::string& source = lines[i + 1];
    const bool has_line = !source.starts_with("??") && !source.ends_with('?');
    names.push_back(lines[i] + " at " + (has_line ? source.substr(0, source.find(" (")) : place));
  }
  return names.empty() ? std::vector{place} : names;
}

std::vector<std::string> all_matches(re2::StringPiece text, const RE2& pattern) {
  std::vector<std::string> matches;
  for (std::string match;
       matches.size() < most_frames && RE2::FindAndConsume(&text, pattern, &match);) {
    matches.push_back(match);
  }
  return matches;
}

} // namespace

std::vector<std::string> name_frames(const std::vector<std::string>& frames) {
  static std::mutex mutex;
  static std::map<std::string, std::vector<std::string>> known;
  const std::scoped_lock lock(mutex);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < frames.size() && names.size() < most_frames; ++i) {
    if (i > 0 && file_of(frames[i]) == file_of(frames[i - 1]) && is_system(file_of(frames[i]))) {
      continue;
    }
    const auto [entry, is_new] = known.try_emplace(frames[i]);
    if (is_new) {
      entry->second = name_frame(frames[i]);
    }
    names.insert(names.end(), entry->second.begin(), entry->second.end());
  }
  return names;
}

void add_printed_fault(const std::string& printed, Reaction& reaction) {
  static const RE2 sanitizer(R"((?m)^(?:=+\d+=+)?(?:ERROR|WARNING): (\w+Sanitizer: [\w-]+))");
  static const RE2 undefined(R"((?m)^\S+:\d+(?::\d+)?: (runtime error: [^\d\n]*[a-z]))");
  static const RE2 traceback(
      R"((?m)^Traceback \(most recent call last\):\n(?:[ \t].*\n)+([\w.]+))");
  static const RE2 sanitizer_frame(R"((?m)^ +#\d+ 0x\w+ +(?:in )?(.*)$)");
  static const RE2 python_frame(R"((?m)^  File (.*)$)");
  if (printed.empty()) {
    return;
  }
  std::string fault;
  if (RE2::PartialMatch(printed, sanitizer, &fault) ||
      RE2::PartialMatch(printed, undefined, &fault)) {
    reaction.detail = fault;
    reaction.backtrace = all_matches(printed, sanitizer_frame);
    // A sanitizer says what matters first.
    const std::size_t line = printed.rfind('\n', printed.find(fault)) + 1;
    reaction.output = printed.substr(line, printed.rfind('\n', line + longest_report) - line);
  } else if (RE2::PartialMatch(printed, traceback, &fault)) {
    reaction.detail = "uncaught " + fault;
    reaction.backtrace = all_matches(printed, python_frame);
    std::ranges::reverse(reaction.backtrace);
  } else {
    return;
  }
  reaction.ending = Ending::crashed;
}

std::string last_lines(const std::string& text, std::size_t most) {
  if (text.size() <= most) {
    return text;
  }
  const std::size_t line_end = text.find('\n', text.size() - most);
  return line_end < text.size() - 1
             ? text.substr(line_end + 1)
             : one_line(text.substr(text.rfind('\n', text.size() - 2) + 1), most);
}

} // namespace guidart
