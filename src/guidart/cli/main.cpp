#include "guidart/cli/commands.h"
#include "guidart/model/text.h"
#include "guidart/os/interrupt.h"
#include "guidart/report/json_report.h"

#include <algorithm>
#include <csignal>
#include <fmt/core.h>
#include <span>

namespace guidart {
namespace {

ExitStatus run_program(std::span<char*> arguments) {
  const std::map<std::string, ExitStatus (*)(Workspace&)> commands{
      {"accept", accept_command}, {"compare", compare_command}, {"doctor", doctor_command},
      {"init", init_command},     {"plan", plan_command},       {"record", record_command},
      {"replay", replay_command}, {"report", report_command},   {"review", review_command},
      {"rip", rip_command},       {"run", run_command},         {"coverage", coverage_command},
      {"merge", merge_command},   {"nightly", nightly_command}, {"schedule", schedule_command},
      {"study", study_command}};
  const std::optional<Options> options =
      parse_arguments(static_cast<int>(arguments.size()), arguments.data());
  if (!options) {
    return ExitStatus::clean;
  }
  catch_interrupts();
  // A file that may not grow is a full disk, to be reported like one.
  std::signal(SIGXFSZ, SIG_IGN);
  Workspace workspace(*options);
  return commands.at(options->command)(workspace);
}

ExitStatus report_error(const ToolError& error, std::span<char*> arguments) {
  fmt::print(stderr, "{} {}\n{}", Style(stderr).bad("error:"), one_line(error.what(), 1000),
             indented(error.hint(), 2));
  if (std::ranges::count(arguments, std::string_view("--json")) > 0) {
    fmt::print("{}", json_message({{"error", error.what()}, {"hint", error.hint()}}));
  }
  return error.status();
}

} // namespace
} // namespace guidart

int main(int count, char** values) { // NOLINT(bugprone-exception-escape)
  using namespace guidart;
  const std::span arguments(values, static_cast<std::size_t>(count));
  try {
    return static_cast<int>(run_program(arguments));
  } catch (const ToolError& error) {
    return static_cast<int>(report_error(error, arguments));
  } catch (const std::exception& error) {
    return static_cast<int>(report_error({ExitStatus::cannot_test, error.what()}, arguments));
  }
}
