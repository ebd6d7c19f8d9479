#include "guidart/model/error.h"
#include "support/project.h"

#include <gmock/gmock.h>

namespace guidart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string reason_for(const GuiModel& model, const std::string& what) {
  const auto found = std::ranges::find(model.unexplored, what, &Unexplored::what);
  return found != model.unexplored.end() ? found->reason : "(explored)";
}

std::vector<std::string> via(const GuiModel& model, const std::string& name) {
  return model.names_of(event_named(model, name).via);
}

void editor(FakeGui& gui) {
  Part& main = gui.window("Editor");
  Part& ask = gui.dialog("Save changes?");
  ask.button("Discard", [&] { ask.hide(); });
  Part& edit = main.menu("Edit");
  Part& undo = edit.item("Undo").set("enabled", "false");
  Part& paste = edit.item("Paste").set("enabled", "false");
  edit.item("Never").set("enabled", "false");
  Part& text = main.field("Text", [&] { undo.set("enabled", "true"); }, "text area");
  edit.item("Copy All", [&] { paste.set("enabled", text.get("text").empty() ? "false" : "true"); });
  edit.item("New", [&] { text.get("text").empty() ? void() : ask.show(); });
}

TEST(Ripper, ReachesAnEventThroughWhatEnablesIt) {
  const GuiModel model = Project().rip(editor);
  EXPECT_THAT(via(model, "click Edit > Undo"), ElementsAre("type \"Test 42\" into Text"));
  EXPECT_THAT(via(model, "click Edit > Paste"),
              ElementsAre("type \"Test 42\" into Text", "click Edit > Copy All"));
  EXPECT_EQ(reason_for(model, "click Edit > Never"), "nothing that was tried enables it");
}

TEST(Ripper, FindsAWindowThatOpensOnlyAfterAnEdit) {
  const GuiModel model = Project().rip(editor);
  EXPECT_EQ(event_named(model, "click Edit > New").kind, EventKind::system);
  EXPECT_EQ(event_named(model, "click Save changes? > Discard").kind, EventKind::closes_window);
}

TEST(Ripper, RipsAWindowFirstSeenWhileRecording) {
  Project project;
  project.record([](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& warning = gui.dialog("Warning");
    warning.button("Sorry", [&] { warning.hide(); });
    Part& armed = main.check("Armed");
    main.button("Fire", [&] { armed.widget.is("checked") ? warning.show() : void(); });
  });
  const auto baseline = project.folder.open_baseline();
  EXPECT_THAT(via(baseline->model, "click Warning > Sorry"),
              ElementsAre("click Armed", "click Fire"));
  const TestCase sorry{{event_named(baseline->model, "click Warning > Sorry").id}};
  EXPECT_THAT(baseline->tests(), Contains(testing::Field(&RecordedTest::test, sorry)));
}

TEST(Ripper, GetsPastAFirstRunDialog) {
  const GuiModel model = Project().rip([](FakeGui& gui) {
    gui.window("Main").button("Work");
    Part& tip = gui.dialog("Welcome");
    tip.button("Start", [&] { tip.hide(); });
    tip.show();
  });
  EXPECT_THAT(via(model, "click Work"), ElementsAre("close Welcome"));
}

TEST(Ripper, SurvivesCrashesAndHangsAndListsThem) {
  const GuiModel model = Project().rip([](FakeGui& gui) {
    Part& main = gui.window("Main");
    main.add("menu", "Broken", [&] { gui.crash(); }).item("Inside");
    main.menu("Sound").item("Fine");
    main.button("Crash", [&] { gui.crash(); });
    main.button("Hang", [&] { gui.stall(); });
    main.button("Slow", [&] { gui.stall(2); });
  });
  std::vector<std::string> problems;
  problems.reserve(model.problems.size());
  for (const KnownProblem& problem : model.problems) {
    problems.push_back(model.at(problem.events.back()).name);
  }
  EXPECT_THAT(problems, testing::IsSupersetOf({"click Broken", "click Crash", "click Hang"}));
  EXPECT_THAT(problems, Not(Contains("click Slow")));
  EXPECT_THAT(event_names(model), Contains("click Sound > Fine"));
}

TEST(Ripper, BelievesOnlyAnOpenMenu) {
  const auto app = [](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& armed = main.check("Armed");
    Part& menu = main.menu("Menu");
    Part& fire = menu.item("Fire");
    menu.handler = [&, &filled = gui.counter()] {
      fire.set("enabled", armed.get("checked"));
      if (filled++ == 0) {
        menu.item("Late");
      }
    };
  };
  const RunResult result = Project().compare(app, app);
  EXPECT_THAT(via(result.model, "click Menu > Fire"), ElementsAre("click Armed"));
  EXPECT_THAT(via(result.model, "click Menu > Late"), ElementsAre());
  EXPECT_EQ(result.infeasible, 0U);
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
}

TEST(Ripper, SamplesLongListsAndHonoursAvoid) {
  Project project;
  project.events = {.avoid = {"send*mail"}, .texts = {{"Search", "needle"}}};
  const GuiModel model = project.rip([](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& menu = main.menu("Encoding");
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
      menu.add("radio menu item", std::string(1, letter));
    }
    main.button("Send by Mail", [] { ADD_FAILURE() << "an avoided event was performed"; });
    main.field("Search for");
  });
  EXPECT_THAT(event_names(model),
              ElementsAre("close main window", "click Encoding", "click Encoding > A",
                          "click Encoding > N", "click Encoding > Z",
                          "type \"needle\" into Search for"));
  EXPECT_THAT(reason_for(model, "click Encoding > B"), HasSubstr("sample"));
  EXPECT_THAT(reason_for(model, "click Send by Mail"), HasSubstr("avoided"));
}

void add_document_window(FakeGui& gui) {
  gui.window("Document").add("menu bar", "").menu("File").item("New Window", [&] {
    add_document_window(gui);
  });
}

TEST(Ripper, DoesNotExploreCopiesOfAWindow) {
  const GuiModel model = Project().rip(add_document_window);
  EXPECT_THAT(event_names(model),
              ElementsAre("close main window", "click File", "click File > New Window"));
  EXPECT_THAT(reason_for(model, "Document"), HasSubstr("copy"));
}

void open_deeper(FakeGui& gui, const std::string& title) {
  Part& dialog = gui.dialog(title);
  dialog.button("Deeper", [&gui, title] { open_deeper(gui, title + " again"); });
  dialog.show();
}

TEST(Ripper, StopsWhereWindowsOpenWithoutEnd) {
  const GuiModel model = Project().rip(
      [](FakeGui& gui) { gui.window("Main").button("Deeper", [&] { open_deeper(gui, "More"); }); });
  EXPECT_THAT(model.unexplored,
              Contains(testing::Field(&Unexplored::reason, HasSubstr("more than 6 steps"))));
}

TEST(Ripper, KnowsADialogThatIsBuiltAnewAndNeverDeleted) {
  const auto app = [](FakeGui& gui) {
    gui.window("Main").button("Ask", [&] {
      Part& dialog = gui.dialog("Question");
      dialog.button("Yes", [&] { dialog.hide(); });
      dialog.show();
    });
  };
  const RunResult result = Project().compare(app, app);
  EXPECT_EQ(result.model.window_count(), 2U);
  EXPECT_EQ(result.infeasible, 0U);
}

TEST(Ripper, RefusesAnApplicationWithNothingToDo) {
  EXPECT_THROW(Project().rip([](FakeGui& gui) { gui.window("Main").label("text", "Hello"); }),
               ToolError);
  EXPECT_THROW(Project().rip([](FakeGui& gui) { gui.crash(); }), ToolError);
}

} // namespace
} // namespace guidart
