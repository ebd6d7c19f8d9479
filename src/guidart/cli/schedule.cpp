#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/report/json_report.h"

#include <fmt/core.h>

namespace guidart {
namespace {

std::string variable(const char* name) {
  return std::getenv(name) != nullptr ? std::getenv(name) : "";
}

fs::path settings_folder() {
  return variable("XDG_CONFIG_HOME").empty() ? fs::path(variable("HOME")) / ".config"
                                             : fs::path(variable("XDG_CONFIG_HOME"));
}

/// For a shell. A scheduler has hardly any environment, so the search path is today's, and secrets
/// come from a file.
std::string nightly_line(const Workspace& workspace) {
  const std::string secrets = shell_quoted(settings_folder() / "guidart/environment");
  const std::string line =
      fmt::format("set -a; [ ! -f {0} ] || . {0}; PATH={1}; cd {2} && exec {3} nightly{4}", secrets,
                  shell_quoted(variable("PATH")), shell_quoted(fs::current_path()),
                  shell_quoted(fs::read_symlink("/proc/self/exe")), workspace.hints().flags);
  if (line.find_first_of("\r\n") != std::string::npos) {
    throw ToolError(ExitStatus::usage, "a path has a line break, which no schedule can hold",
                    "Rename the folder.");
  }
  return line;
}

void expect_success(const Arguments& command, std::string_view input = {}) {
  if (const Finished finished = run_program(command, own_environment(), input);
      !finished.succeeded()) {
    throw ToolError(ExitStatus::cannot_test, join(command, " ") + " has failed", finished.output);
  }
}

std::string schedule_with_cron(const Workspace& workspace, const std::string& name) {
  const NightlySettings& settings = workspace.config.nightly;
  // To cron, a percent sign ends the line. Only errors are left for its own mail.
  const std::string entry =
      fmt::format("{} {} * * * {} >/dev/null # {}\n", settings.minute, settings.hour,
                  replaced(nightly_line(workspace), "%", "\\%"), name);
  if (workspace.options.install) {
    Environment environment = own_environment();
    environment["LC_ALL"] = "C";
    const Finished listed = run_program({"crontab", "-l"}, environment);
    // A table that cannot be read must not be taken for an empty one, and be replaced.
    if (!listed.succeeded() && !listed.output.starts_with("no crontab")) {
      throw ToolError(ExitStatus::cannot_test, "cannot read the crontab", listed.output);
    }
    std::string table;
    for (const std::string& line : split(listed.succeeded() ? listed.output : "", '\n')) {
      table += line.ends_with("# " + name) ? "" : line + "\n";
    }
    expect_success({"crontab", "-"}, table.substr(0, table.find_last_not_of('\n') + 1) +
                                         (table.empty() ? "" : "\n") + entry);
  }
  return entry;
}

std::string schedule_with_systemd(const Workspace& workspace, const std::string& name) {
  const NightlySettings& settings = workspace.config.nightly;
  std::string line = nightly_line(workspace);
  for (const auto& [special, plain] :
       {std::pair("\\", "\\\\"), {"\"", "\\\""}, {"%", "%%"}, {"$", "$$"}}) {
    line = replaced(line, special, plain);
  }
  const std::map<std::string, std::string> units{
      {name + ".service",
       fmt::format("[Unit]\nDescription=guidart's nightly cycle\n\n[Service]\nType=oneshot\n"
                   "ExecStart=/bin/sh -c \"{}\"\nSuccessExitStatus=1\n",
                   line)},
      {name + ".timer",
       fmt::format(
           "[Unit]\nDescription=guidart's nightly cycle\n\n[Timer]\nOnCalendar=*-*-* {:02}:{:02}\n"
           "Persistent=true\n\n[Install]\nWantedBy=timers.target\n",
           settings.hour, settings.minute)}};
  std::string text;
  for (const auto& [file, content] : units) {
    const fs::path path = settings_folder() / "systemd/user" / file;
    text +=
        fmt::format("{}# {}\n{}", text.empty() ? "" : "\n", one_line(path.string(), 1000), content);
    if (workspace.options.install) {
      write_file(path, content);
    }
  }
  if (workspace.options.install) {
    expect_success({"systemctl", "--user", "daemon-reload"});
    expect_success({"systemctl", "--user", "enable", "--now", name + ".timer"});
  }
  return text;
}

} // namespace

ExitStatus schedule_command(Workspace& workspace) {
  // One for each project, so that installing again replaces it.
  const std::string name =
      "guidart-" +
      to_hex(key_of(fs::absolute(workspace.folder.path()).lexically_normal().string()), 8);
  const std::string text = workspace.options.systemd ? schedule_with_systemd(workspace, name)
                                                     : schedule_with_cron(workspace, name);
  workspace.print(text, json_message({{"name", name}, {"schedule", text}}));
  fmt::print(stderr, "{} {}\n", status_word(workspace.options.install ? "Installed" : "Next"),
             workspace.options.install ? name : "--install installs it");
  return ExitStatus::clean;
}

} // namespace guidart
