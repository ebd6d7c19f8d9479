#include "support/project.h"

#include <gmock/gmock.h>

namespace guidart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// `has` names how a build differs from the first.
FakeApp build(const std::set<std::string>& has = {}) {
  return [has](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& status = main.label("status", "idle");
    const auto say = [&status](const std::string& text) {
      return [&status, text] { status.set("text", text); };
    };
    Part& file = main.menu(has.contains("menu renamed") ? "Document" : "File");
    Part& tools = main.menu("Tools");
    Part& box = has.contains("wrapper") ? main.add("group", "Actions") : main;
    std::vector<std::string> buttons{"One", "Two", "Three"};
    if (has.contains("reordered")) {
      std::ranges::reverse(buttons);
    }
    for (const std::string& label : buttons) {
      if (label != "Two" || !has.contains("removed")) {
        box.button(label == "Two" && has.contains("renamed") ? "Second" : label, say(label));
      }
    }
    file.item("Open", say("opened"));
    if (has.contains("twice")) {
      tools.item("Sort", say("sorted"));
      main.button("Sort", say("sorted"));
    } else if (!has.contains("to dialog")) {
      (has.contains("to menu") ? tools : file)
          .item("Sort", say(has.contains("bug") ? "shuffled" : "sorted"));
    }
    tools.item("Options", [&gui, has, say] {
      Part& dialog = gui.dialog(has.contains("title renamed") ? "Settings" : "Options");
      dialog.check("Fast");
      if (has.contains("to dialog")) {
        dialog.button("Sort", say(has.contains("bug") ? "shuffled" : "sorted"));
      }
      dialog.handler = [&dialog] { dialog.destroyed = true; };
      dialog.show();
    });
    if (has.contains("added")) {
      tools.item("Extra", [&gui, has] {
        Part& dialog = gui.dialog("Extras");
        dialog.button("Go", [&gui, has] { has.contains("bug") ? gui.crash() : void(); });
        dialog.show();
      });
    }
  };
}

RunResult compare_with(const std::set<std::string>& has) {
  return Project().compare(build(), build(has));
}

void expect_all_passed(const RunResult& result) {
  EXPECT_THAT(findings_of(result), IsEmpty());
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
}

TEST(Matching, ReorderedButtonsAreNoChange) { expect_all_passed(compare_with({"reordered"})); }

TEST(Matching, AnAddedWrapperIsANote) {
  const RunResult result = compare_with({"wrapper"});
  expect_all_passed(result);
  EXPECT_THAT(result.notes, Contains("Actions was added around widgets that stay"));
}

TEST(Matching, ACommandMovedToAnotherMenuIsANote) {
  const RunResult result = compare_with({"to menu"});
  expect_all_passed(result);
  EXPECT_THAT(result.notes, ElementsAre("File > Sort moved to Tools > Sort"));
}

TEST(Matching, ACommandMovedToAnotherWindowIsANote) {
  const RunResult result = compare_with({"to dialog"});
  expect_all_passed(result);
  EXPECT_THAT(result.notes, ElementsAre("File > Sort moved to Options > Sort"));
}

TEST(Matching, AMovedCommandIsStillTested) {
  for (const char* move : {"to menu", "to dialog"}) {
    EXPECT_THAT(findings_of(compare_with({move, "bug"})),
                ElementsAre("click File > Sort: status text sorted -> shuffled"));
  }
}

TEST(Matching, ARenamedWidgetIsOneFindingAndItsTestsRun) {
  for (const auto& [change, finding] : std::map<std::string, std::string>{
           {"renamed", "start: Two label Two -> Second"},
           {"menu renamed", "start: File label File -> Document"},
           {"title renamed", "click Tools > Options: Options title Options -> Settings"}}) {
    const RunResult result = compare_with({change});
    EXPECT_THAT(findings_of(result), ElementsAre(finding));
    EXPECT_EQ(result.count(Verdict::blocked), 0U);
  }
}

TEST(Matching, ARemovedWidgetIsOneFindingThatBlocksItsTests) {
  const RunResult result = compare_with({"removed"});
  EXPECT_THAT(findings_of(result), ElementsAre("start: Two present yes -> no"));
  EXPECT_GT(result.count(Verdict::blocked), 0U);
}

TEST(Matching, NewEventsAreOneFindingAndAreTriedForCrashes) {
  const RunResult result = compare_with({"added"});
  EXPECT_THAT(findings_of(result), ElementsAre("start: Tools > Extra present no -> yes"));
  EXPECT_THAT(result.notes, ElementsAre(HasSubstr("no baseline yet for 3 new events")));
  EXPECT_THAT(findings_of(compare_with({"added", "bug"})),
              Contains("click Tools > Extra; click Extras > Go: crashed"));
}

TEST(Matching, AnAmbiguousMatchIsReportedAndNotGuessed) {
  const RunResult result = compare_with({"twice"});
  EXPECT_THAT(findings_of(result), Contains(HasSubstr("File > Sort present yes -> no")));
  EXPECT_THAT(result.notes, Contains(HasSubstr("File > Sort has more than one possible match")));
}

} // namespace
} // namespace guidart
