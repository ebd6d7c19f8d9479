#include "guidart/driver/agent/complaints.h"
#include "support/project.h"

#include <gmock/gmock.h>

namespace guidart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// Draw shows `stroke`, or with the spray something new each time.
FakeApp painter(const std::string& stroke) {
  return [=](FakeGui& gui) {
    Part& window = gui.window("App");
    Part& spray = window.check("Spray");
    Part& canvas = window.add("canvas", "").set("pixels", "plain-ffffff");
    window.button("Draw", [&, stroke] {
      canvas.set("pixels",
                 spray.widget.is("checked") ? "90x90-" + to_hex(key_of(gui.launch)) : stroke);
    });
  };
}

TEST(Pixels, WhatOneToolDrawsAtRandomHidesNoOtherStroke) {
  Project project;
  const std::string line = "90x90-0123456789abcde";
  EXPECT_THAT(project.compare(painter(line + "1"), painter(line + "1")).findings, IsEmpty());
  EXPECT_THAT(project.run(painter(line + "2")).findings, SizeIs(1));
  EXPECT_THAT(project.run(painter("plain-ffffff")).findings, SizeIs(1));
}

TEST(Pixels, AnotherSizeOrOtherFontsAreSaidAndFailNothing) {
  Project project;
  const RunResult resized = project.compare(painter("90x90-1"), painter("80x90-2"));
  EXPECT_THAT(resized.findings, IsEmpty());
  EXPECT_THAT(resized.notes, Contains(HasSubstr("another size")));

  project.rendering = "other";
  const RunResult elsewhere = project.run(painter("90x90-2"));
  EXPECT_THAT(elsewhere.findings, IsEmpty());
  EXPECT_THAT(elsewhere.notes, Contains(HasSubstr("other fonts")));
}

TEST(Tabs, AreComparedOnlyWithTheSameFonts) {
  const auto showing = [](const std::string& display) -> FakeApp {
    return [=](FakeGui& gui) {
      Part& window = gui.window("App");
      window.button("OK");
      window.label("page", "").set("display", display);
    };
  };
  Project project;
  const FakeApp good = showing("tabs of 13 spaces, overwrites");
  EXPECT_THAT(project.compare(good, showing("tabs of 10 spaces, overwrites")).findings, SizeIs(1));

  project.rendering = "other";
  EXPECT_THAT(project.run(showing("tabs of 10 spaces, overwrites")).findings, IsEmpty());
  EXPECT_THAT(project.run(showing("overwrites")).findings, IsEmpty());
  EXPECT_THAT(project.run(showing("tabs of 13 spaces")).findings, SizeIs(1));
}

TEST(Formats, AChangedWordIsOneFindingAndOneAcceptance) {
  const auto saying = [](const std::string& word) -> FakeApp {
    return [=](FakeGui& gui) {
      Part& window = gui.window("App");
      window.button("OK");
      window.label("note", word).set("formats", "line 1 \"" + word + "\": bold");
    };
  };
  Project project;
  const RunResult result = project.compare(saying("Hello"), saying("Welcome"));
  EXPECT_THAT(findings_of(result), ElementsAre("start: note text Hello -> Welcome"));
  project.accept(result.findings);
  EXPECT_THAT(project.run(saying("Welcome")).findings, IsEmpty());
}

// The fake driver does not list `chooser` among the properties that it reads.
TEST(Choosers, WhatABaselineCannotHaveOfThemIsNoChange) {
  const auto opening = [](bool is_chooser, bool has_extra) -> FakeApp {
    return [=](FakeGui& gui) {
      Part& window = gui.window("App");
      Part& dialog = gui.dialog("Open").set("chooser", is_chooser ? "open" : "");
      if (has_extra) {
        dialog.check("Read only");
      }
      window.button("Open", [&] { dialog.show(); });
    };
  };
  Project project;
  EXPECT_THAT(project.compare(opening(false, false), opening(true, true)).findings, IsEmpty());
  EXPECT_THAT(project.run(opening(false, true)).findings, SizeIs(1));
}

TEST(Complaints, OnlyANewOneIsAFinding) {
  const auto complaining = [](const std::string& complaint) -> FakeApp {
    return [=](FakeGui& gui) {
      Part& window = gui.window("App");
      window.button("Go", [&window, complaint] {
        if (!complaint.empty()) {
          window.add("message", "").set("complaint", complaint).widget.id = complaint;
        }
      });
    };
  };
  Project project;
  project.size = {.sequences = {{1, all_tests}}};
  EXPECT_THAT(project.compare(complaining("old"), complaining("")).findings, IsEmpty());
  EXPECT_THAT(findings_of(project.run(complaining("new"))),
              ElementsAre("click Go: message \"new\" present no -> yes"));
}

TEST(Complaints, TwoOfAKindAreOne) {
  std::set<std::string> complaints;
  add_complaints("(app:7): Gtk-CRITICAL **: 10:20:30.000: f: assertion 'x > 0' failed\n"
                 "(new-app:9): Gtk-CRITICAL **: 10:20:31.070: f: assertion 'x > 0' failed\n"
                 "ASSERT: \"row\" in file /old/src/view.cpp, line 12\n"
                 "ASSERT: \"row\" in file ../view.cpp, line 40\n"
                 "(app:7): Gtk-WARNING **: 10:20:30.000: no theme\n"
                 "loading 3 critical files\n",
                 complaints);
  EXPECT_THAT(complaints, ElementsAre("ASSERT: \"row\" in file view.cpp, line #",
                                      "Gtk-CRITICAL: f: assertion 'x > #' failed"));
}

} // namespace
} // namespace guidart
