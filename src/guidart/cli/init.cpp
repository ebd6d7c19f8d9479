#include "embedded/starter.toml.h"
#include "guidart/cli/commands.h"
#include "guidart/cli/web_target.h"
#include "guidart/model/text.h"
#include "guidart/os/command_line.h"
#include "guidart/report/json_report.h"

namespace guidart {

ExitStatus init_command(Workspace& workspace) {
  const fs::path file = workspace.config_file();
  if (fs::exists(file)) {
    throw ToolError(ExitStatus::usage, file.string() + " exists already",
                    "Edit it, or delete it first.");
  }
  if (const fs::path folder = fs::absolute(file).parent_path();
      !names_pages(workspace.options.app, folder)) {
    parse_command_line(workspace.options.app, folder);
  }
  write_file(file, replaced(embedded::starter_toml, "COMMAND", toml_string(workspace.options.app)));
  workspace.print(
      "Wrote " + file.string() +
          ". Commit it, and add .guidart/ to what git ignores.\n"
          "Next: `guidart record` on a good build, then `guidart run` on each new one.\n",
      json_message({{"file", file}}));
  return ExitStatus::clean;
}

} // namespace guidart
