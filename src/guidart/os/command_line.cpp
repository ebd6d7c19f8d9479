#include "guidart/os/command_line.h"

#include "guidart/model/error.h"

#include <wordexp.h>

namespace guidart {
namespace {

Arguments split_words(const std::string& text) {
  wordexp_t expanded{};
  const int error = wordexp(text.c_str(), &expanded, WRDE_NOCMD);
  if (error != 0) {
    throw ToolError(ExitStatus::usage, "cannot read the command: " + text,
                    error == WRDE_SYNTAX
                        ? "Check that its quotes are closed."
                        : "Quote its special characters. If it needs pipes, redirection or "
                          "several commands, put them in a script and name the script.");
  }
  Arguments words(expanded.we_wordv, expanded.we_wordv + expanded.we_wordc);
  wordfree(&expanded);
  return words;
}

bool is_assignment(const std::string& word) {
  const std::size_t equals = word.find('=');
  return equals != std::string::npos && equals > 0 && word.find_first_of("/.-") > equals;
}

[[noreturn]] void explain_missing(const std::string& name, const fs::path& directory) {
  std::error_code ignored;
  const fs::file_status status = fs::status(directory / name, ignored);
  if (fs::is_directory(status)) {
    throw ToolError(ExitStatus::usage, name + " is a folder, not a program",
                    "Name the program inside it.");
  }
  if (fs::exists(status) && !find_program("./" + name, directory)) {
    throw ToolError(ExitStatus::usage, name + " is not executable",
                    "Run `chmod +x " + shell_quoted(name) + "`, or name its interpreter first.");
  }
  throw ToolError(ExitStatus::usage, "program not found: " + name,
                  fs::exists(status) ? "Write it as ./" + name + " to run the one in this folder."
                                     : "Check the path, and build the application first.");
}

} // namespace

CommandLine parse_command_line(const std::string& text, const fs::path& directory) {
  // A path with spaces in it needs no second pair of quotes.
  CommandLine line{find_program(text, directory) ? Arguments{text} : split_words(text)};
  Arguments& words = line.arguments;
  while (!words.empty() && is_assignment(words.front())) {
    const std::size_t equals = words.front().find('=');
    line.environment[words.front().substr(0, equals)] = words.front().substr(equals + 1);
    words.erase(words.begin());
  }
  if (words.empty()) {
    throw ToolError(ExitStatus::usage, "the command is empty", "Name the program to test.");
  }
  const std::optional<fs::path> program = find_program(words.front(), directory);
  if (!program) {
    explain_missing(words.front(), directory);
  }
  words.front() = *program;
  return line;
}

} // namespace guidart
