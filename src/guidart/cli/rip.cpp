#include "guidart/cli/commands.h"
#include "guidart/report/json_report.h"
#include "guidart/report/model_export.h"
#include "guidart/report/terminal.h"
#include "guidart/run/recording.h"

#include <fmt/core.h>

namespace guidart {

ExitStatus rip_command(Workspace& workspace) {
  const Application application = workspace.application(workspace.options.app);
  workspace.folder.claim();
  const GuiModel model =
      rip_application(workspace.folder, application.subject, workspace.budget, workspace.progress);
  const fs::path exports = workspace.folder.path() / "model";
  if (const std::string problem = export_model(model, exports); !problem.empty()) {
    fmt::print(stderr, "{} {}\n", status_word("Note"), problem);
  }
  workspace.print(terminal_model(model, workspace.style) +
                      fmt::format("{} the model and both graphs to {}\n",
                                  workspace.style.strong(status_word("Wrote")), exports.string()),
                  json_model(model));
  return ExitStatus::clean;
}

} // namespace guidart
