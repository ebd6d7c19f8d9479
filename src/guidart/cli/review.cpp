#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/os/interrupt.h"
#include "guidart/report/terminal.h"

#include <fmt/core.h>
#include <termios.h>

namespace guidart {
namespace {

/// While it lives, a terminal passes on each key without waiting for Enter.
class SingleKeys {
public:
  SingleKeys() : is_terminal_(tcgetattr(STDIN_FILENO, &before_) == 0) {
    termios raw = before_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    set(raw);
  }
  ~SingleKeys() { set(before_); }
  SingleKeys(const SingleKeys&) = delete;
  SingleKeys& operator=(const SingleKeys&) = delete;

  /// The next of `choices`. The end of the input is 'q'.
  static char next(std::string_view choices) {
    for (char key = 0; read(STDIN_FILENO, &key, 1) == 1;) {
      if (choices.find(key) != std::string_view::npos) {
        return key;
      }
    }
    stop_if_interrupted();
    return 'q';
  }

private:
  void set(const termios& mode) const {
    if (is_terminal_) {
      tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
  }

  termios before_{};
  bool is_terminal_;
};

/// Appends, so that the user's own text and comments stay as they are.
void add_ignore_rules(const fs::path& file, const std::vector<Difference>& differences) {
  const std::string before = read_file(file);
  std::string rules = before.empty() || before.ends_with('\n') ? "" : "\n";
  for (const Difference& difference : differences) {
    rules += fmt::format("\n[[ignore]] # {}\nkey = \"{}\"\nproperty = {}\n",
                         one_line(difference.widget, 200), to_hex(difference.key),
                         toml_string(difference.property));
  }
  const fs::path target = fs::weakly_canonical(file);
  const fs::path trial = target.string() + ".new";
  write_file(
      trial,
      before + (before.find("\r\n") != std::string::npos ? replaced(rules, "\n", "\r\n") : rules));
  try {
    read_config(trial);
  } catch (const ToolError&) {
    fs::remove(trial);
    throw ToolError(ExitStatus::usage, "cannot add a rule to " + file.string(),
                    "Write its rules as [[ignore]] tables, not as ignore = [...].");
  }
  if (fs::exists(target)) {
    fs::permissions(trial, fs::status(target).permissions());
  }
  replace_durably(trial, target);
}

std::string choices_for(const Finding& finding) {
  const bool can_ignore = !finding.differences.empty() && finding.differences.front().key != 0;
  return std::string(finding.symptoms.empty() ? "" : "a") + (can_ignore ? "i" : "") + "rsq";
}

} // namespace

ExitStatus review_command(Workspace& workspace) {
  std::ignore = workspace.folder.open_baseline();
  workspace.folder.claim();
  const std::unique_ptr<Baseline> baseline = workspace.folder.open_baseline();
  const std::unique_ptr<History> history = source_of_run(workspace).open_history(*baseline);
  const std::vector<Finding> findings =
      evaluate_run(*baseline, *history, workspace.config.rules).findings;
  const std::map<char, const char*> meanings{
      {'a', "accept"}, {'r', "reject"}, {'i', "ignore for good"}, {'s', "skip"}, {'q', "quit"}};

  std::vector<Finding> accepted;
  std::vector<Difference> ignored;
  std::vector<std::string> rejected;
  {
    const SingleKeys keys;
    char key = 0;
    for (std::size_t i = 0; i < findings.size() && key != 'q'; ++i) {
      const Finding& finding = findings[i];
      std::string prompt = fmt::format("{:>10}", fmt::format("{} of {}", i + 1, findings.size()));
      for (const char choice : choices_for(finding)) {
        prompt += fmt::format(" [{}] {}", choice, meanings.at(choice));
      }
      fmt::print(stderr, "{}{}: ", terminal_finding(finding, workspace.hints(), Style(stderr)),
                 prompt);
      key = SingleKeys::next(choices_for(finding));
      fmt::print(stderr, "{}\n", meanings.at(key));
      if (key == 'a') {
        accepted.push_back(finding);
      } else if (key == 'i') {
        ignored.insert(ignored.end(), finding.differences.begin(), finding.differences.end());
      } else if (key == 'r') {
        rejected.push_back(finding.id);
      }
    }
  }
  if (!ignored.empty()) {
    add_ignore_rules(workspace.config_file(), ignored);
    workspace.config = read_config(workspace.config_file());
    fmt::print(stderr, "{} {} to {}\n", status_word("Added"),
               counted(ignored.size(), "ignore rule"), workspace.config_file().string());
  }
  if (!rejected.empty()) {
    fmt::print(stderr, "{} {}: red until the application is fixed\n", status_word("Rejected"),
               join(rejected, ", "));
  }
  accept_and_follow_up(workspace, *history, accepted);
  return ExitStatus::clean;
}

} // namespace guidart
