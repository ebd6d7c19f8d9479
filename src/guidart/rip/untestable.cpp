#include "guidart/rip/untestable.h"

#include "guidart/model/error.h"
#include "guidart/model/text.h"

namespace guidart {

void fail_to_start(const Reaction& reaction) {
  const std::string output =
      reaction.output.empty() ? "" : "Its last output:\n" + reaction.output + "\n";
  if (reaction.ending == Ending::crashed) {
    throw ToolError(
        ExitStatus::cannot_test, "the application does not start: " + reaction.detail,
        output +
            "If it starts outside guidart, it needs something that the sandbox hides: add that "
            "to `mounts` or `environment` in guidart.toml.");
  }
  if (reaction.detail.find("accessibility bus") != std::string::npos) {
    throw ToolError(ExitStatus::cannot_test, "the application cannot be read: " + reaction.detail,
                    output +
                        "guidart needs Qt, GTK, Swing or AWT, or a toolkit that screen readers "
                        "can read. See docs/drivers.md.");
  }
  throw ToolError(ExitStatus::cannot_test,
                  "the application opens no window" +
                      (reaction.ending == Ending::refused ? "" : ": " + reaction.detail),
                  output +
                      "Check that the command shows a window, or serves a page, when you run it "
                      "yourself." +
                      (reaction.ending == Ending::hung
                           ? " If it is just slow, raise `start` under [deadlines]. If it only "
                             "links that toolkit, set `driver = \"atspi\"`."
                           : ""));
}

void expect_to_load(const BuildFacts& build) {
  if (!build.lacks.empty()) {
    throw ToolError(ExitStatus::cannot_test,
                    "the page does not load without what was held back: " +
                        join({build.held_back.begin(), build.held_back.end()}, ", "),
                    "If it is harmless, allow it in guidart.toml:\n" + build.lacks +
                        "\nList under `block` whatever the page can do without.");
  }
}

void expect_checks_to_pass(const State& start) {
  for (const Placed& placed : start.widgets()) {
    if (placed.widget->role == "check") {
      throw ToolError(ExitStatus::usage,
                      "at the start of the good build, the check " +
                          placed.widget->get("complaint"),
                      "A check gets every state, and must end with status 0 for those that it has "
                      "nothing to say about.");
    }
  }
}

void expect_something_to_do(const GuiModel& model) {
  const auto only_leaves = [](const Event& event) {
    return event.action == "close" || event.is_setup() ||
           (event.action == "press" && (event.input == "Escape" || event.input == "Enter"));
  };
  if (std::ranges::all_of(model.events(), only_leaves)) {
    throw ToolError(
        ExitStatus::cannot_test, "the application's window offers nothing to do",
        (model.problems.empty() ? ""
                                : "At its start: " + model.problems[0].reaction.detail + "\n") +
            "guidart found no enabled button, menu or field in it. Check `avoid` in guidart.toml, "
            "and "
            "whether the application needs a document or a service before it can be used.");
  }
}

} // namespace guidart
