#include "guidart/os/git.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "guidart/model/utf8.h"

namespace guidart {
namespace {

constexpr std::chrono::seconds longest_fetch{3600};

/// Within a hook, git's own variables would point every command at the hook's repository.
Environment environment_for_git() {
  Environment environment = own_environment();
  for (const char* name :
       {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR"}) {
    environment.erase(name);
  }
  environment["GIT_TERMINAL_PROMPT"] = "0";
  return environment;
}

Finished ask_git(const Arguments& command) { return run_program(command, environment_for_git()); }

std::string first_line(const Finished& finished) {
  return finished.output.substr(0, finished.output.find('\n'));
}

/// One side of a hunk's header: "12,3", or "12" for one line. Returns the number of lines.
int add_side(const std::string& side, std::set<int>& lines) {
  const int first = std::stoi(side);
  const int count =
      side.find(',') != std::string::npos ? std::stoi(side.substr(side.find(',') + 1)) : 1;
  for (int line = first; line < first + (count == 0 ? 2 : count); ++line) {
    lines.insert(line);
  }
  return count;
}

} // namespace

std::optional<Repository> Repository::around(const fs::path& folder) {
  const Finished found = ask_git({"git", "-C", folder, "rev-parse", "--show-toplevel"});
  return found.succeeded() ? std::optional(Repository{first_line(found)}) : std::nullopt;
}

std::string Repository::origin() const {
  const Finished found = ask_git({"git", "-C", top, "remote", "get-url", "origin"});
  const std::string place = found.succeeded() ? first_line(found) : ".";
  return place.find(':') != std::string::npos ? place : (top / place).lexically_normal().string();
}

std::map<fs::path, std::set<int>> Repository::changed_lines(const std::string& revision) const {
  const Finished diff = ask_git({"git", "-C", top, "-c", "core.quotePath=false", "diff", "-U0",
                                 "--no-color", "--no-ext-diff", "--no-prefix",
                                 "--inter-hunk-context=0", "--end-of-options", revision, "--"});
  if (!diff.succeeded()) {
    throw ToolError(ExitStatus::usage, "git cannot compare with " + revision, diff.output);
  }
  std::map<fs::path, std::set<int>> changed;
  std::array<fs::path, 2> files;
  int content_left = 0;
  for (const std::string& line : split(diff.output, '\n')) {
    if (content_left > 0) {
      content_left -= line.starts_with('\\') ? 0 : 1;
    } else if (line.starts_with("--- ") || line.starts_with("+++ ")) {
      files.at(line[0] == '+' ? 1 : 0) = top / line.substr(4, line.find('\t') - 4);
    } else if (line.starts_with("@@ ")) {
      const std::vector<std::string> words = split(line, ' ');
      content_left = add_side(words.at(1).substr(1), changed[files[0]]) +
                     add_side(words.at(2).substr(1), changed[files[1]]);
    }
  }
  return changed;
}

JobResult Checkout::update(const std::string& repository, const std::string& branch,
                           const fs::path& log) const {
  fs::create_directories(folder_);
  JobResult result;
  for (const Arguments& step :
       {git({"init", "--quiet"}), git({"config", "remote.origin.url", repository}),
        git({"fetch", "--quiet", "--force", "--tags", "--end-of-options", "origin", branch}),
        git({"checkout", "--quiet", "--force", "--detach", "FETCH_HEAD"}),
        git({"clean", "--quiet", "-ffdx"}),
        git({"submodule", "--quiet", "update", "--init", "--recursive", "--force"})}) {
    if (result.failure.empty()) {
      result = run_job({step, folder_, environment_for_git(), longest_fetch, log});
    }
  }
  return result;
}

std::string Checkout::head() const { return first_line(ask_git(git({"rev-parse", "HEAD"}))); }

std::vector<std::string> Checkout::commits_after(const std::string& since, std::size_t most) const {
  const auto log = [&](const std::string& range, std::size_t count) {
    return ask_git(git({"log", "--no-show-signature", "--format=%h %s (%an)", "-n",
                        std::to_string(count), range, "--"}));
  };
  Finished listed = since.empty() ? Finished{} : log(since + "..HEAD", most);
  listed = listed.succeeded() ? listed : log("HEAD", 1);
  std::vector<std::string> commits = split(as_utf8(listed.output), '\n');
  std::erase(commits, "");
  return commits;
}

/// Named outright, since git would otherwise look for a repository in the folders above: the
/// user's.
Arguments Checkout::git(const Arguments& arguments) const {
  Arguments command{"git", "--git-dir", folder_ / ".git", "--work-tree", folder_};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

} // namespace guidart
