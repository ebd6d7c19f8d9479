#include "support/project.h"

#include "guidart/report/wording.h"
#include "guidart/run/acceptance.h"
#include "guidart/run/recording.h"

#include <fmt/core.h>

namespace guidart {

TemporaryFolder::TemporaryFolder() {
  // Memory, where there is such a folder: a test has no use for the wait until a disk has written.
  std::string name = (fs::is_directory("/dev/shm") ? "/dev/shm" : fs::temp_directory_path()) /
                     "guidart-test-XXXXXX";
  checked(mkdtemp(name.data()) == nullptr ? -1 : 0, name);
  path = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

void Project::with_subject(const FakeApp& app, const std::function<void(const Subject&)>& work) {
  launches = 0;
  const auto make_driver = [&] {
    auto driver = std::make_unique<FakeDriver>(app, [&] {
      ++launches;
      return ++all_launches_;
    });
    driver->can_branch = can_branch;
    driver->machine = {{"font", font}, {"font rendering", rendering}};
    return driver;
  };
  Pool pool(make_driver, {.fresh_only = fresh_only});
  work({"app", pool, events});
}

GuiModel Project::rip(const FakeApp& app) {
  GuiModel model;
  with_subject(
      app, [&](const Subject& subject) { model = rip_application(folder, subject, {}, silent_); });
  return model;
}

void Project::record(const FakeApp& app, const Budget& budget) {
  with_subject(app, [&](const Subject& subject) {
    record_baseline(folder, subject, size, budget, silent_);
  });
}

void Project::record_missing(const FakeApp& app) {
  with_subject(
      app, [&](const Subject& subject) { guidart::record_missing(folder, subject, {}, silent_); });
}

RunResult Project::run(const FakeApp& app) {
  with_subject(app, [&](const Subject& subject) {
    History history(folder.history_file(), Database::Access::write);
    run_suite(*folder.open_baseline(), history, subject, options, silent_);
  });
  return report();
}

RunResult Project::compare(const FakeApp& old_build, const FakeApp& new_build) {
  record(old_build);
  return run(new_build);
}

RunResult Project::report() {
  const auto baseline = folder.open_baseline();
  return evaluate_run(*baseline, *folder.open_history(*baseline), options.rules);
}

void Project::accept(const std::vector<Finding>& findings) {
  accept_findings(folder, *folder.open_history(*folder.open_baseline()), findings);
}

const Event& event_named(const GuiModel& model, const std::string& name) {
  for (const Event& event : model.events()) {
    if (event.name == name) {
      return event;
    }
  }
  throw std::runtime_error("no event " + name + " among " + steps_text(event_names(model)));
}

std::vector<std::string> event_names(const GuiModel& model) {
  std::vector<std::string> names;
  for (const Event& event : model.events()) {
    names.push_back(event.name);
  }
  return names;
}

std::vector<std::string> findings_of(const RunResult& result) {
  std::vector<std::string> texts;
  for (const Finding& finding : result.findings) {
    std::string text = steps_text(finding.events) + ":";
    for (const Difference& difference : finding.differences) {
      text += fmt::format(" {} {} {} -> {}", difference.widget, difference.property,
                          difference.expected, difference.actual);
    }
    texts.push_back(finding.differences.empty() ? text + " " + name_of(finding.kind) : text);
  }
  return texts;
}

} // namespace guidart
