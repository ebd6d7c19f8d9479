#include "guidart/cli/commands.h"
#include "guidart/cli/web_target.h"
#include "guidart/model/text.h"
#include "guidart/report/json_report.h"
#include "guidart/rip/offers.h"
#include "guidart/rip/session.h"
#include "guidart/rip/untestable.h"

#include <algorithm>
#include <fmt/core.h>

namespace guidart {
namespace {

class Examination {
public:
  explicit Examination(const Workspace& workspace) : workspace_(workspace) {}

  /// `test` returns what it found, or throws. A part that guidart can do without only warns.
  bool check(const std::string& part, bool needed, const std::function<std::string()>& test) {
    const Style& style = workspace_.style;
    try {
      const std::string found = part + ": " + test();
      lists_["ok"].push_back(found);
      workspace_.print(fmt::format("{} {}\n", style.good(status_word("ok")), one_line(found, 1000)),
                       "");
      return true;
    } catch (const ToolError& error) {
      if (error.status() == ExitStatus::interrupted) {
        throw;
      }
      const std::string problem = part + ": " + error.what();
      lists_[needed ? "problems" : "warnings"].push_back(problem + ". " + error.hint());
      workspace_.print(fmt::format("{} {}\n{}",
                                   needed ? style.bad(status_word("PROBLEM"))
                                          : style.notable(status_word("warning")),
                                   one_line(problem, 1000), indented(error.hint(), 11)),
                       "");
      return false;
    }
  }

  [[nodiscard]] ExitStatus conclude() const {
    workspace_.print("", json_message({}, lists_));
    return lists_.at("problems").empty() ? ExitStatus::clean : ExitStatus::cannot_test;
  }

private:
  const Workspace& workspace_;
  std::map<std::string, std::vector<std::string>> lists_{
      {"ok", {}}, {"warnings", {}}, {"problems", {}}};
};

std::string find_agent(const std::string& name) {
  const fs::path file = runtime_folder() / ("agent-" + name);
  if (!fs::exists(file)) {
    throw ToolError(ExitStatus::cannot_test, "it was not built",
                    "Install the toolkit's development package and run scripts/build.");
  }
  return file;
}

std::string find_tool(const std::string& program, const std::string& package) {
  const std::optional<fs::path> found = find_program(program);
  if (!found) {
    throw ToolError(ExitStatus::cannot_test, program + " is not installed",
                    "Install the package " + package + ".");
  }
  return *found;
}

std::string try_sandbox(Workspace& workspace) {
  const std::string kind = std::exchange(workspace.config.kind, "desktop");
  const Application nothing = workspace.application("true");
  workspace.config.kind = kind;
  Reaction reaction;
  examine(nothing.subject, reaction);
  if (reaction.ending != Ending::exited) {
    throw ToolError(ExitStatus::cannot_test, "a program in it " + reaction.detail, reaction.output);
  }
  if (!workspace.config.sandbox) {
    return "switched off in the settings, so the application can change and send whatever you can; "
           "the display and the bus start";
  }
  return "it starts, with its display and its bus";
}

std::string name_driver(const Application& application, const BuildFacts& build) {
  if (build.web) {
    return "the browser's DevTools protocol, because the application is a web page";
  }
  return application.choice->is_bus()
             ? fmt::format(
                   "the accessibility bus, because {}. It cannot see hidden windows, or: {}",
                   application.choice->answer().reason, build.machine.at("unseen properties"))
             : "an agent within the application, because " + application.choice->answer().reason;
}

std::string try_application(const Application& application, BuildFacts& build) {
  std::size_t events = 0;
  application.pool->with_driver([&](Driver& driver) {
    Session session(driver);
    if (const Reaction reaction = session.start(1); !reaction.running()) {
      fail_to_start(reaction);
    }
    events = static_cast<std::size_t>(
        std::ranges::count(list_offers(session.scene(), application.subject.events,
                                       {.abilities = session.abilities()}),
                           true, [](const Offer& offer) {
                             return offer.obstacle.empty() && (offer.event.use == Use::paired);
                           }));
    build = driver.describe();
  });
  expect_to_load(build);
  if (events <= 1) {
    throw ToolError(ExitStatus::cannot_test, "its window offers nothing to do",
                    "guidart found no enabled button, menu or field in it.");
  }
  const std::string look =
      !build.machine.contains("theme")
          ? ""
          : fmt::format(", theme {}, font {}", build.machine["theme"], build.machine["font"]);
  return fmt::format("{}{}; {} at the start", build.machine["toolkit"], look,
                     counted(events, "event"));
}

std::string visible_paths(const LaunchPlan& plan) {
  std::vector<std::string> paths{"the system"};
  for (const Mount& mount : plan.mounts) {
    if (!mount.source.empty()) {
      paths.push_back(mount.source);
    }
  }
  return plan.sandboxed ? join(paths, ", ") : "everything";
}

} // namespace

ExitStatus doctor_command(Workspace& workspace) {
  Examination examination(workspace);
  for (const auto& [toolkit, name] : {std::pair("Qt 5 Widgets", "qt5.so"),
                                      {"Qt 6 Widgets", "qt6.so"},
                                      {"Qt 5 Quick", "qt5-quick.so"},
                                      {"Qt 6 Quick", "qt6-quick.so"},
                                      {"GTK 3", "gtk3.so"},
                                      {"GTK 4", "gtk4.so"},
                                      {"Swing and AWT", "swing.so"},
                                      {"the accessibility bus", "atspi"}}) {
    examination.check(std::string("agent for ") + toolkit, false,
                      [agent = name] { return find_agent(agent); });
  }
  examination.check("browser", false, [&] { return find_browser(workspace.config.web).string(); });
  examination.check("pictures of graphs", false, [] { return find_tool("dot", "graphviz"); });
  examination.check("source lines in backtraces", false,
                    [] { return find_tool("addr2line", "binutils"); });
  const bool has_sandbox =
      examination.check("sandbox", true, [&] { return try_sandbox(workspace); });
  if (has_sandbox && !(workspace.options.app.empty() && workspace.config.command.empty())) {
    std::optional<Application> application;
    if (examination.check("what the application sees", true, [&] {
          return visible_paths(
              application.emplace(workspace.application(workspace.options.app)).plan);
        })) {
      BuildFacts build;
      examination.check("application", true,
                        [&] { return try_application(application.value(), build); });
      if (!build.machine.empty()) {
        examination.check("driver", true, [&] { return name_driver(application.value(), build); });
      }
    }
  }
  if (fs::exists(workspace.folder.baseline_file())) {
    examination.check("baseline", true, [&] {
      return counted(workspace.folder.open_baseline()->tests().size(), "test");
    });
  }
  return examination.conclude();
}

} // namespace guidart
