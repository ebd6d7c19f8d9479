#pragma once

#include "guidart/cli/workspace.h"

namespace guidart {

ExitStatus accept_command(Workspace& workspace);
ExitStatus compare_command(Workspace& workspace);
ExitStatus doctor_command(Workspace& workspace);
ExitStatus init_command(Workspace& workspace);
ExitStatus plan_command(Workspace& workspace);
ExitStatus record_command(Workspace& workspace);
ExitStatus replay_command(Workspace& workspace);
ExitStatus report_command(Workspace& workspace);
ExitStatus review_command(Workspace& workspace);
ExitStatus rip_command(Workspace& workspace);
ExitStatus run_command(Workspace& workspace);

/// The parts of commands that others share.

/// Runs the suite on `application` within `budget`, and reports.
ExitStatus run_and_report(Workspace& workspace, const Application& application,
                          const Budget& budget);

void write_reports(const Workspace& workspace, const RunResult& result);
/// Writes the reports, prints the result, and gives its exit status.
ExitStatus present_result(const Workspace& workspace, const RunResult& result);

/// The folder whose run `accept` and `review` take.
Folder source_of_run(const Workspace& workspace);

/// Accepts `findings` of the run in `history`, and records the tests that are then missing if that
/// is safe.
void accept_and_follow_up(Workspace& workspace, History& history,
                          const std::vector<Finding>& findings);

} // namespace guidart
