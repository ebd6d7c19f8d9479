#include "guidart/driver/agent/printed_exceptions.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t most_exceptions = 20;
constexpr std::size_t most_java_frames = 20;
constexpr std::size_t longest_exception = 300;

/// The id must stay when lines move, and when a message names an address or a time.
void add_exception(std::map<std::string, Widget>& exceptions, const std::string& id,
                   const std::string& message, const std::vector<std::string>& frames) {
  if (exceptions.size() < most_exceptions) {
    exceptions.try_emplace(
        id, Widget{.role = "exception",
                   .id = id,
                   .properties = {{"complaint", one_line("uncaught " + message, longest_exception)},
                                  {"stack", join(frames, "\n")}}});
  }
}

void add_java_exceptions(re2::StringPiece printed, std::map<std::string, Widget>& exceptions) {
  static const RE2 exception(
      R"(Exception in thread "[^\n]*?" (([\w.$]+)[^\n]*)\n(?:[^\t\n][^\n]*\n){0,8}?((?:\tat [^\n]*\n)+))",
      RE2::Latin1);
  static const RE2 frame(R"(\tat (?:\S+/)?([^\n]*)\n)", RE2::Latin1);
  static const RE2 jdk_frame(R"(^(?:javax?|jdk|sun|com\.sun)\.)", RE2::Latin1);
  static const RE2 numbering(R"(\$\d+|\(.*)", RE2::Latin1);
  std::string message;
  std::string type;
  for (re2::StringPiece trace; RE2::FindAndConsume(&printed, exception, &message, &type, &trace);) {
    std::vector<std::string> frames;
    for (std::string text; RE2::Consume(&trace, frame, &text);) {
      frames.push_back(text);
    }
    const auto thrower = std::ranges::find_if_not(
        frames, [](const std::string& text) { return RE2::PartialMatch(text, jdk_frame); });
    std::string method = thrower != frames.end() ? *thrower : frames.at(0);
    RE2::GlobalReplace(&method, numbering, "");
    frames.resize(std::min(frames.size(), most_java_frames));
    add_exception(exceptions, type.append(" in ").append(method), message, frames);
  }
}

void add_qml_errors(re2::StringPiece printed, std::map<std::string, Widget>& exceptions) {
  static const RE2 error(
      R"((?m)^(?:qrc|file):[^\n]*?([^/\n]+\.(?:qml|m?js))(:\d+)(?::\d+)?: (\w*Error: [^\n]*))",
      RE2::Latin1);
  static const RE2 varying(R"(\w*\d\w*)", RE2::Latin1);
  std::string file;
  std::string line;
  for (std::string message; RE2::FindAndConsume(&printed, error, &file, &line, &message);) {
    std::string id = message;
    RE2::GlobalReplace(&id, varying, "#");
    add_exception(exceptions, id, message, {file + line});
  }
}

} // namespace

void add_exceptions(const std::string& printed, std::map<std::string, Widget>& exceptions) {
  add_java_exceptions(printed, exceptions);
  add_qml_errors(printed, exceptions);
}

} // namespace guidart
