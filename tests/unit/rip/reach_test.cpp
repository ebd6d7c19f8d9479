#include "guidart/generate/suite.h"
#include "guidart/model/error.h"
#include "guidart/rip/event_words.h"
#include "guidart/rip/inputs.h"
#include "support/project.h"

#include <gmock/gmock.h>

namespace guidart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

TEST(EventWords, EveryNameReadsBackAsItsEvent) {
  const Widget table{
      .role = "table",
      .properties = {{"items", "Fruit\t7\n  Apple\t[x] 3\n\t"}, {"headers", "Name\t"}}};
  for (const auto& event : std::vector<std::pair<std::string, std::string>>{{"click", ""},
                                                                            {"right-click", ""},
                                                                            {"right-click", "1"},
                                                                            {"select", "2"},
                                                                            {"check", "1,1"},
                                                                            {"sort", "0"},
                                                                            {"sort", "1"},
                                                                            {"edit", "1,0 a \"b\""},
                                                                            {"type", "two\nlines"},
                                                                            {"type", ""},
                                                                            {"fill", "é"},
                                                                            {"press", "Ctrl++"},
                                                                            {"point", "3,4"},
                                                                            {"drag", "1,2,30,40"},
                                                                            {"open", ""},
                                                                            {"save", "a b.txt"}}) {
    const std::string name = name_event(event.first, event.second, table, "A > {0}");
    EXPECT_EQ(read_event(name, table, "A > {0}"), event) << name;
    EXPECT_FALSE(read_event(name, table, "B")) << name;
  }
  EXPECT_FALSE(read_event("select \"Pear\" in T", table, "T"));
  EXPECT_FALSE(read_event("click T at noon", table, "T"));
}

TEST(Inputs, AChooserGetsAFileOfItsType) {
  EXPECT_THAT(files_to_open("*.PNG *.jpg", {"a.txt", "b.png"}), ElementsAre("b.png"));
  EXPECT_THAT(files_to_open("*.xcf *.png", {"a.txt"}), ElementsAre("sample.png"));
  EXPECT_THAT(files_to_open("*.tar.gz", {}), ElementsAre("sample.tar.gz"));
  EXPECT_THAT(files_to_open("*.txt", {}), ElementsAre("sample.txt", "windows.txt"));
  EXPECT_EQ(file_to_save("*.odt *.txt"), "saved.odt");
  EXPECT_EQ(file_to_save(""), "saved.txt");
}

TEST(Reach, AGuessIsAnEventOnlyIfItDoesSomething) {
  const GuiModel model = Project().rip([](FakeGui& gui) {
    Part& window = gui.window("App");
    Part& shown = window.label("status", "-");
    window.abilities = {{"keys"}};
    window.handler = [&] { shown.set("text", gui.input.text == "F5" ? "reloaded" : "-"); };
  });
  EXPECT_THAT(event_names(model), ElementsAre("close main window", "press F5 in main window"));
  EXPECT_THAT(model.unexplored, IsEmpty());
}

FakeApp form_with(int fields, bool odd_inputs) {
  return [=](FakeGui& gui) {
    Part& window = gui.window("App");
    for (char name = 'A'; name < 'A' + fields; ++name) {
      window.field({name}).abilities.assign(odd_inputs ? 1 : 0, {"fill"});
    }
    window.button("OK");
  };
}

TEST(Reach, OddInputsAddAFewTestsForEachField) {
  const auto size_of = [](const FakeApp& app) {
    return generate_suite(Project().rip(app), {.sequences = {{1, all_tests}, {2, all_tests}}})
        .size();
  };
  const std::size_t for_one = size_of(form_with(1, true)) - size_of(form_with(1, false));
  EXPECT_EQ(for_one, 10U);
  EXPECT_EQ(size_of(form_with(8, true)) - size_of(form_with(8, false)), 8 * for_one);
}

TEST(Reach, AFormIsFilledInToEnableItsButton) {
  const GuiModel model = Project().rip([](FakeGui& gui) {
    Part& window = gui.window("App");
    Part& send = window.button("Send").set("enabled", "false");
    int& filled = gui.counter();
    for (int i = 0; i < 9; ++i) {
      window.field({static_cast<char>('A' + i)}, [&, i] {
        filled |= 1 << i;
        send.set("enabled", (filled & 0xff) == 0xff ? "true" : "false");
      });
    }
  });
  EXPECT_EQ(event_named(model, "click Send").via.size(), 8U);
}

TEST(Reach, EachItemOfAShortListIsTriedAndThreeArePaired) {
  const auto uses_with = [](int items) {
    const GuiModel model = Project().rip([=](FakeGui& gui) {
      std::string rows = "first";
      for (int i = 1; i < items; ++i) {
        rows += "\nitem " + std::to_string(i);
      }
      gui.window("App").add("combo box", "Style").set("items", rows);
    });
    std::map<Use, int> uses;
    for (const Event& event : model.events()) {
      uses[event.use] += event.action == "select" ? 1 : 0;
    }
    return std::pair(uses[Use::paired], uses[Use::alone]);
  };
  EXPECT_EQ(uses_with(24), std::pair(3, 21));
  EXPECT_EQ(uses_with(25), std::pair(3, 0));
}

TEST(Reach, AWindowThatOnlyASearchWithAMatchOpensIsRipped) {
  const GuiModel model = Project().rip([](FakeGui& gui) {
    Part& window = gui.window("App");
    Part& text = window.field("Text", {}, "text area");
    Part& search = gui.dialog("Search");
    Part& question = gui.dialog("Replace it?");
    question.button("Yes", [&] { question.hide(); });
    Part& word = search.field("Word");
    search.button("Go", [&] {
      if (!word.get("text").empty() && word.get("text") == text.get("text")) {
        question.show();
      }
    });
    window.button("Find", [&] { search.show(); });
  });
  EXPECT_THAT(model.names_of(event_named(model, "click Replace it? > Yes").via),
              ElementsAre("type \"Test 42\" into Text", "type \"Test 42\" into Search > Word",
                          "click Search > Go"));
}

/// Its Close works only on a document, and is wrong for one that was marked.
FakeApp viewer(const std::string& closed) {
  return [=](FakeGui& gui) {
    Part& window = gui.window("App");
    Part& status = window.label("status", gui.setup.empty() ? "empty" : "loaded");
    Part& name = window.field("Name");
    window.button("Close", [&, closed] {
      status.set("text", gui.setup.empty()                        ? "empty"
                         : name.get("text").starts_with("marked") ? closed
                                                                  : "closed");
    });
  };
}

TEST(Setups, EachHasItsOwnTestsAfterItsOpeningSteps) {
  for (const bool can_branch : {false, true}) {
    Project project;
    project.can_branch = can_branch;
    project.events.setups = {{"document", {"type \"marked\" into Name"}}};
    EXPECT_THAT(
        findings_of(project.compare(viewer("kept"), viewer("lost"))),
        ElementsAre("start with the set-up document; type \"marked\" into Name; click Close: "
                    "status text kept -> lost"));
    EXPECT_THAT(project.run(viewer("kept")).findings, IsEmpty());
  }
}

TEST(Sequences, RunWhateverTheLengthAndAreAddedLater) {
  Project project;
  project.size = {.sequences = {{1, all_tests}}, .windows = 0};
  project.options.length = 1;
  project.events.setups = {{"document"}};
  project.record(viewer("kept"));
  project.events.sequences = {
      {"document", {"click Close", "type \"marked\" into Name", "click Close"}, "file:3"}};
  const RunResult before = project.run(viewer("lost"));
  EXPECT_THAT(before.findings, IsEmpty());
  EXPECT_THAT(before.notes, Contains(HasSubstr("file:3 is not in the baseline")));

  project.record_missing(viewer("kept"));
  const RunResult after = project.run(viewer("lost"));
  ASSERT_EQ(after.findings.size(), 1U);
  EXPECT_EQ(after.findings[0].events.size(), 4U);
  EXPECT_THAT(after.notes, Not(Contains(HasSubstr("file:3"))));
}

TEST(Sequences, AWrongStepIsRefusedWithTheNearestOnes) {
  Project project;
  project.events.sequences = {{"", {"click Clsoe"}, "file:3"}};
  try {
    project.record(viewer(""));
    FAIL();
  } catch (const ToolError& error) {
    EXPECT_STREQ(error.what(), "file:3: there is no event 'click Clsoe'");
    EXPECT_THAT(error.hint(), HasSubstr("are:\nclick Close"));
  }
}

} // namespace
} // namespace guidart
