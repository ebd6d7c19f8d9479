#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/model/utf8.h"
#include "guidart/os/git.h"
#include "guidart/report/board/board.h"
#include "guidart/run/candidate.h"
#include "guidart/run/recording.h"

#include <algorithm>
#include <fmt/core.h>
#include <ranges>

namespace guidart {
namespace {

// Of what is left of the night. The rest is for the run after a first recording, and for the
// candidate.
constexpr double first_recording_share = 0.55;
constexpr double running_share = 0.85;
constexpr std::size_t most_commits_named = 50;
constexpr std::size_t nights_that_are_recent = 7;

/// With the flags that make GCC count, and without what only the mail needs.
Environment environment_for_building(bool counts_code) {
  Environment environment = own_environment();
  environment.erase(password_variable);
  environment["GUIDART_COVERAGE_FLAGS"] = counts_code ? "--coverage" : "";
  for (const char* name : {"CFLAGS", "CXXFLAGS", "LDFLAGS"}) {
    if (counts_code) {
      environment[name] += " --coverage";
    }
  }
  return environment;
}

class Cycle {
public:
  explicit Cycle(Workspace& workspace)
      : workspace_(workspace), settings_(workspace.config.nightly),
        own_(fs::canonical(workspace.folder.path()) / "nightly"), checkout_(own_ / "checkout"),
        history_(workspace.folder.history_file(), Database::Access::write),
        earlier_(history_.summaries()),
        budget_(workspace.options.budget.value_or(settings_.budget)) {}

  /// Whatever fails becomes a finding, so that the board and the mail tell of it.
  RunResult run(const Repository& users) {
    const auto last =
        std::ranges::find_if(std::views::reverse(earlier_),
                             [](const RunSummary& run) { return !run.night.commit.empty(); });
    night_.next_in_turn = last.base() != earlier_.begin() ? last->night.next_in_turn : 0;
    try {
      if (update(users) && succeeds("build", settings_.build)) {
        succeeds("smoke command", settings_.smoke);
        return test(users);
      }
    } catch (const ToolError& error) {
      if (error.status() == ExitStatus::interrupted) {
        throw;
      }
      fail("testing", error.what(), error.hint());
      could_test_ = false;
    }
    return untested();
  }

  [[nodiscard]] bool could_test() const { return could_test_; }

private:
  void fail(const std::string& stage, const std::string& detail, const std::string& output) {
    night_.failures.push_back({.id = to_hex(key_of("nightly", stage), 6),
                               .kind = Verdict::crashed,
                               .events = {stage},
                               .reaction = {.ending = Ending::crashed,
                                            .detail = as_utf8(detail),
                                            .output = as_utf8(output)}});
  }

  bool update(const Repository& users) {
    workspace_.progress.begin("Updating", 0);
    const JobResult updating =
        checkout_.update(settings_.repository.empty() ? users.origin() : settings_.repository,
                         settings_.branch, own_ / "update.log");
    if (!updating.failure.empty()) {
      workspace_.progress.finish("failed");
      fail("update", "the checkout cannot be updated: git " + updating.failure, updating.output);
      could_test_ = false;
      return false;
    }
    const auto good =
        std::ranges::find_if(std::views::reverse(earlier_), &RunSummary::is_good_night);
    night_.commit = checkout_.head();
    night_.title = checkout_.commits_after("", 1).at(0);
    if (good.base() != earlier_.begin()) {
      night_.commits = checkout_.commits_after(good->night.commit, most_commits_named);
    }
    workspace_.progress.finish(one_line(night_.title, 200));
    // From here on, all that the settings name in the repository is taken from the checkout.
    fs::path& directory = workspace_.config.directory;
    directory = fs::weakly_canonical(own_ / "checkout" / directory.lexically_relative(users.top));
    fs::create_directories(directory);
    return true;
  }

  bool succeeds(const std::string& stage, const std::string& command) {
    if (command.empty()) {
      return true;
    }
    workspace_.progress.begin("Running", 0);
    const JobResult job =
        run_job({{"sh", "-c", command},
                 workspace_.config.directory,
                 environment_for_building(settings_.coverage),
                 std::chrono::ceil<std::chrono::seconds>(settings_.build_deadline),
                 own_ / (split(stage, ' ').front() + ".log")});
    workspace_.progress.finish("the " + stage + (job.failure.empty() ? " succeeded" : " failed"));
    if (!job.failure.empty()) {
      fail(stage, fmt::format("the {} fails: it {}", stage, job.failure), job.output);
    }
    return job.failure.empty();
  }

  /// A command with an absolute path would test the user's own build, whatever was committed.
  void expect_own_build(const Application& application, const Repository& users) const {
    Arguments words = application.plan.command;
    words.push_back(application.served);
    for (const std::string& word : words) {
      if (is_within(word, users.top) && !is_within(word, own_) &&
          !is_within(word, application.plan.runtime)) {
        throw ToolError(ExitStatus::usage,
                        "the command names " + word + ", which is not in the nightly checkout",
                        "Write it as a relative path in guidart.toml.");
      }
    }
  }

  [[nodiscard]] std::set<Key> recent_failures() const {
    std::set<Key> tests;
    for (const RunSummary& run :
         std::views::reverse(earlier_) | std::views::take(nights_that_are_recent)) {
      std::ranges::transform(run.findings, std::inserter(tests, tests.end()), &Finding::test);
    }
    return tests;
  }

  RunResult test(const Repository& users) {
    const Folder& folder = workspace_.folder;
    workspace_.counts_code = settings_.coverage;
    const Application application = workspace_.application("");
    expect_own_build(application, users);
    std::vector<std::string> notes;
    if (!fs::exists(folder.baseline_file())) {
      record_baseline(folder, application.subject, workspace_.suite_size(),
                      budget_.share(first_recording_share), workspace_.progress);
      notes.emplace_back("there was no baseline, so it was recorded from this commit");
    }
    const std::unique_ptr<Baseline> baseline = folder.open_baseline();
    RunOptions options = run_options(workspace_, budget_.share(running_share));
    options.first = recent_failures();
    options.nights = settings_.nights;
    options.next_in_turn = night_.next_in_turn;
    const RunResult judged =
        run_tests(workspace_, application, *baseline, history_, std::move(options));
    if (const std::size_t added = prepare_candidate(folder, history_, judged, application.subject,
                                                    budget_.share(1), workspace_.progress)) {
      notes.push_back(fmt::format("{} for this build's new events are recorded, and `guidart "
                                  "accept` takes them once no finding is open",
                                  counted(added, "test")));
    }
    if (!settings_.smoke.empty() && night_.failures.empty()) {
      notes.emplace_back("the smoke command succeeded");
    }
    RunInfo& run = history_.latest.value();
    night_.next_in_turn = run.night.next_in_turn;
    run.night = night_;
    run.layout.notes.insert(run.layout.notes.end(), notes.begin(), notes.end());
    RunResult result = evaluate_run(*baseline, history_, workspace_.config.rules);
    complete_for_reports(workspace_, *baseline, history_, result);
    keep_summary(workspace_, history_, result);
    return result;
  }

  RunResult untested() {
    RunResult result{.run = {.finished = true,
                             .started = std::time(nullptr),
                             .build = {.command = workspace_.config.command},
                             .night = night_},
                     .findings = night_.failures,
                     .earlier = earlier_};
    result.run.lineage = history_.latest ? history_.latest->lineage : 0;
    history_.begin(result.run);
    keep_summary(workspace_, history_, result);
    return result;
  }

  Workspace& workspace_;
  const NightlySettings& settings_;
  fs::path own_;
  Checkout checkout_;
  History history_;
  std::vector<RunSummary> earlier_;
  Budget budget_;
  Night night_;
  bool could_test_ = true;
};

/// What fails here is reported, and costs no result.
bool has_delivered(RunResult& result, const std::function<void()>& deliver) {
  try {
    deliver();
    return true;
  } catch (const std::exception& error) {
    const auto* known = dynamic_cast<const ToolError*>(&error);
    result.notes.emplace_back(as_utf8(error.what()));
    fmt::print(stderr, "{} {}\n{}", Style(stderr).bad("error:"), one_line(error.what(), 1000),
               indented(known != nullptr ? known->hint() : "", 2));
    return false;
  }
}

} // namespace

ExitStatus nightly_command(Workspace& workspace) {
  const Config& config = workspace.config;
  if (config.command.empty()) {
    throw ToolError(ExitStatus::usage,
                    "the nightly cycle needs a guidart.toml that names the application",
                    "Write one with `guidart init APP`, and add `build` under [nightly].");
  }
  // Settings that lie outside any repository stand for the top of the one that they name.
  const std::optional<Repository> around = Repository::around(config.directory);
  if (!around && config.nightly.repository.empty()) {
    throw ToolError(ExitStatus::usage, config.directory.string() + " is not in a git repository",
                    "Name one with `repository` under [nightly].");
  }
  const Repository users = around.value_or(Repository{config.directory});
  workspace.folder.claim();
  Cycle cycle(workspace);
  RunResult result = cycle.run(users);
  write_reports(workspace, result);
  bool is_delivered = config.nightly.publish.empty() || has_delivered(result, [&] {
                        publish_board(workspace.folder.report_folder(), config.nightly.publish);
                      });
  is_delivered &=
      config.mail.to.empty() || has_delivered(result, [&] {
        send_mail(config.mail, letter_about(result, workspace.hints(), config.nightly.board_url));
      });
  const ExitStatus status = present_result(workspace, result);
  return !cycle.could_test() || (status == ExitStatus::clean && !is_delivered)
             ? ExitStatus::cannot_test
             : status;
}

} // namespace guidart
