#include "guidart/model/error.h"
#include "support/project.h"

#include <gmock/gmock.h>
#include <random>

namespace guidart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Behaviour = std::function<void(FakeGui&, Part& status)>;

/// Two sound buttons, and "Go", which does what the test says.
FakeApp app_where_go(const Behaviour& behaviour) {
  return [behaviour](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& status = main.label("status", "idle");
    main.check("Left");
    main.check("Right");
    main.button("Go", [&gui, &status, behaviour] { behaviour(gui, status); });
  };
}

FakeApp app_that_shows(const std::function<std::string()>& text) {
  return app_where_go([text](FakeGui&, Part& status) { status.set("text", text()); });
}

FakeApp sound() {
  return app_that_shows([] { return "done"; });
}

TEST(Verdicts, AnUnchangedBuildPassesWithOneLaunchATest) {
  Project project;
  const RunResult result = project.compare(sound(), sound());
  EXPECT_EQ(result.count(Verdict::passed), 1U + 4 + 3 * 4);
  EXPECT_EQ(project.launches, result.tests.size() + 1);
}

TEST(Verdicts, AChangeIsOneFindingConfirmedOnce) {
  Project project;
  const RunResult result = project.compare(sound(), app_that_shows([] { return "failed"; }));
  EXPECT_THAT(findings_of(result), ElementsAre("click Go: status text done -> failed"));
  EXPECT_EQ(result.findings[0].tests, 7U);
  EXPECT_EQ(result.count(Verdict::changed), 7U);
  EXPECT_EQ(project.launches, result.tests.size() + 1 + 1);
}

TEST(Verdicts, ACrashIsAFindingEvenOnce) {
  int calls = 0;
  const RunResult result = Project().compare(sound(), app_where_go([&](FakeGui& gui, Part& status) {
                                               status.set("text", "done");
                                               ++calls == 3 ? gui.crash() : void();
                                             }));
  ASSERT_THAT(findings_of(result), ElementsAre(HasSubstr("click Go: crashed")));
  EXPECT_EQ(result.findings[0].reaction.signal, 11);
}

TEST(Verdicts, AnUnexpectedExitIsACrashAndAMissingOneAChange) {
  const FakeApp quitting = app_where_go([](FakeGui& gui, Part&) { gui.quit(); });
  EXPECT_THAT(findings_of(Project().compare(sound(), quitting)), ElementsAre("click Go: crashed"));
  EXPECT_THAT(findings_of(Project().compare(quitting, sound())),
              ElementsAre("click Go: the application running no -> yes"));
}

TEST(Verdicts, ACrashAtTheStartIsAFindingOfEveryTest) {
  Project project;
  const RunResult result = project.compare(sound(), [](FakeGui& gui) { gui.crash(); });
  EXPECT_THAT(findings_of(result), ElementsAre("start: crashed"));
  EXPECT_EQ(result.count(Verdict::crashed), result.tests.size());
  EXPECT_EQ(project.launches, 3U);
}

TEST(Verdicts, AHangCountsOnlyIfItOutlastsALongerDeadline) {
  const auto taking = [](double deadlines) {
    return app_where_go([deadlines](FakeGui& gui, Part& status) {
      status.set("text", "done");
      gui.stall(deadlines);
    });
  };
  EXPECT_THAT(findings_of(Project().compare(sound(), taking(2))), IsEmpty());
  EXPECT_THAT(findings_of(Project().compare(sound(), taking(100))), ElementsAre("click Go: hung"));
}

TEST(Verdicts, AProblemOfTheGoodBuildIsKnownAndFailsNothing) {
  for (const FakeApp& app : {app_where_go([](FakeGui& gui, Part&) { gui.crash(); }),
                             app_where_go([](FakeGui& gui, Part&) { gui.stall(); })}) {
    const RunResult result = Project().compare(app, app);
    EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
    ASSERT_EQ(result.model.problems.size(), 1U);
    EXPECT_THAT(result.model.names_of(result.model.problems[0].events), ElementsAre("click Go"));
  }
}

TEST(Verdicts, ADifferenceThatDoesNotRepeatIsFlaky) {
  int calls = 0;
  Project project;
  const RunResult result =
      project.compare(sound(), app_that_shows([&] { return ++calls == 1 ? "odd" : "done"; }));
  EXPECT_THAT(result.findings, IsEmpty());
  EXPECT_EQ(result.count(Verdict::flaky), 1U);
  EXPECT_EQ(project.launches, result.tests.size() + 1 + 6);
}

TEST(Verdicts, ARaceThatIsWrongHalfOfTheTimeIsAFinding) {
  Project project;
  project.record(sound());
  for (unsigned seed = 0; seed < 10; ++seed) {
    std::mt19937 random(seed);
    const RunResult result =
        project.run(app_that_shows([&] { return random() % 2 == 0 ? "lost" : "done"; }));
    EXPECT_THAT(findings_of(result), ElementsAre(HasSubstr("status text done -> lost")));
  }
}

TEST(Verdicts, AValueThatHasBecomeRandomIsOneFindingAndAcceptingItMasksIt) {
  std::mt19937 random(1);
  const FakeApp varying = app_that_shows([&] { return "id" + std::to_string(random()); });
  Project project;
  const RunResult result = project.compare(sound(), varying);
  EXPECT_EQ(result.findings.size(), 1U);
  project.accept(result.findings);
  EXPECT_THAT(findings_of(project.run(varying)), IsEmpty());
}

TEST(Verdicts, NoiseIsLearntAndAWrongCountBesideItIsFound) {
  int time = 100'000;
  const auto saving = [&time](int files) {
    return app_that_shows([&time, files] {
      return "Saved " + std::to_string(files) + " files at " + std::to_string(++time);
    });
  };
  Project project;
  const RunResult same = project.compare(saving(3), saving(3));
  EXPECT_EQ(same.count(Verdict::passed), same.tests.size());
  EXPECT_EQ(same.masked(), 1U);
  EXPECT_THAT(findings_of(project.run(saving(4))),
              ElementsAre(HasSubstr("click Go: status text Saved 3")));
}

TEST(Verdicts, ANoisyPictureIsMaskedInACopyOfItsWindow) {
  const auto with_gauges = [](const std::string& second, const std::string& other) -> FakeApp {
    return [=](FakeGui& gui) {
      Part& main = gui.window("Main");
      main.add("canvas", "").set("pixels", "9x9-" + to_hex(key_of(gui.launch)));
      main.button("New View", [=, &gui] {
        Part& view = gui.window("Main");
        view.add("canvas", "").set("pixels", "9x9-" + to_hex(key_of(second)));
        view.add("canvas", "").set("pixels", "20x9-" + to_hex(key_of(other)));
      });
    };
  };
  EXPECT_THAT(Project().compare(with_gauges("a", "b"), with_gauges("c", "b")).findings, IsEmpty());
  EXPECT_FALSE(Project().compare(with_gauges("a", "b"), with_gauges("a", "c")).findings.empty());
}

TEST(Verdicts, NoiseThatTakesTwoEventsIsLearntToo) {
  int serial = 1000;
  const FakeApp app = [&](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& status = main.label("", "idle");
    Part& armed = main.check("Armed");
    main.button("Go", [&] {
      status.set("text", armed.widget.is("checked") ? "job " + std::to_string(++serial) : "no job");
    });
  };
  const RunResult result = Project().compare(app, app);
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
}

TEST(Verdicts, ATipOfTheDayIsNoFinding) {
  std::mt19937 random(1);
  const FakeApp app = [&](FakeGui& gui) {
    const std::array tips{
        "Save often",        "Drag a file onto the window", "Press the key to search",
        "Undo has no limit", "Tabs can be moved",           "Be kind"};
    Part& main = gui.window("Main");
    main.label("", tips.at(random() % tips.size()));
    main.check("Left");
    main.check("Right");
  };
  const RunResult result = Project().compare(app, app);
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
}

TEST(Verdicts, ANumberThatAnEventPutsInTheTitleIsNoVersion) {
  const auto showing = [](const char* version, const char* sum) {
    return [=](FakeGui& gui) {
      Part& main = gui.window(std::string("Till ") + version);
      main.button("Sum", [=, &main] {
        main.set("title", std::string("Till ") + version + " owes " + sum);
      });
    };
  };
  EXPECT_THAT(findings_of(Project().compare(showing("1.2", "3.50"), showing("1.3", "3.50"))),
              IsEmpty());
  EXPECT_THAT(findings_of(Project().compare(showing("1.2", "3.50"), showing("1.3", "3.60"))),
              ElementsAre(HasSubstr("click Sum")));
}

TEST(Verdicts, AnOffByOneAndItsConsequencesAreOneFinding) {
  const auto adding = [](int step) {
    return [step](FakeGui& gui) {
      Part& main = gui.window("Main");
      Part& total = main.label("total", "0");
      const auto change = [&](const std::function<int(int)>& by) {
        return [&, by] {
          main.set(
              "title",
              "Total " +
                  total.set("text", std::to_string(by(std::stoi(total.get("text"))))).get("text"));
        };
      };
      main.button("Add", change([step](int value) { return value + step; }));
      main.button("Ten", change([](int value) { return value + 10; }));
      main.button("Square", change([](int value) { return value * value; }));
    };
  };
  const RunResult result = Project().compare(adding(1), adding(2));
  ASSERT_EQ(result.findings.size(), 1U);
  EXPECT_THAT(result.findings[0].events, ElementsAre("click Add"));
  EXPECT_EQ(result.findings[0].differences.size(), 2U);
}

TEST(Verdicts, AnotherFontIsNamedAsALikelyCause) {
  Project project;
  project.record(sound());
  project.font = "Serif";
  EXPECT_THAT(project.run(app_that_shows([] { return "other"; })).notes,
              Contains(AllOf(HasSubstr("font \"Sans\""), HasSubstr("\"Serif\""),
                             HasSubstr("likely cause"))));
}

TEST(Verdicts, APropertyThatTheBaselineDidNotReadIsNoChange) {
  EXPECT_THAT(Project()
                  .compare(sound(), app_where_go([](FakeGui&, Part& status) {
                             status.set("text", "done").set("colour", "red");
                           }))
                  .findings,
              IsEmpty());
}

TEST(Selection, SaysWhatItLeftOut) {
  Project project;
  project.record(sound());
  project.options = {.length = 1, .grep = "go"};
  const RunResult result = project.run(sound());
  EXPECT_EQ(result.count(Verdict::passed), 1U);
  EXPECT_THAT(result.run.left_out, ElementsAre(std::pair("longer than --length", 12),
                                               std::pair("not matching --grep", 4)));
  project.options = {.grep = "no such event"};
  EXPECT_THROW(project.run(sound()), ToolError);
}

TEST(Selection, ARotationCoversTheSuiteWithinItsNightsWhateverTheBudget) {
  Project project;
  project.record(sound());
  const std::vector<RecordedTest> all = project.folder.open_baseline()->tests();
  const Key failed_lately = all.back().test.id();
  project.options = {.budget = Budget(Budget::Seconds(0)), .first = {failed_lately}, .nights = 3};
  std::set<Key> ran;
  for (int night = 0; night < 3; ++night) {
    const RunResult result = project.run(sound());
    project.options.next_in_turn = result.run.night.next_in_turn;
    EXPECT_GT(result.count(Verdict::not_run), 0U);
    for (const TestResult& test : result.tests) {
      if (test.verdict == Verdict::passed) {
        ran.insert(test.test.id());
      } else {
        EXPECT_TRUE(test.test.events.size() > 1 && test.test.id() != failed_lately);
      }
    }
  }
  EXPECT_EQ(ran.size(), all.size());
}

TEST(Selection, ShardsShareTheSuite) {
  Project project;
  project.record(sound());
  std::multiset<Key> ran;
  for (std::size_t shard = 1; shard <= 3; ++shard) {
    project.options = {.shard = {shard, 3}};
    for (const TestResult& test : project.run(sound()).tests) {
      if (test.verdict == Verdict::passed) {
        ran.insert(test.test.id());
      }
    }
  }
  EXPECT_EQ(ran.size(), 17U);
  EXPECT_EQ(std::set(ran.begin(), ran.end()).size(), 17U);
}

TEST(Selection, StopsAtTheBudgetAndAtMaxFailures) {
  Project project;
  project.record(sound());
  project.options = {.budget = Budget(Budget::Seconds(0))};
  EXPECT_THAT(project.run(sound()).run.left_out, ElementsAre(std::pair("past the budget", 16)));
  project.options = {.most_failures = 2};
  EXPECT_EQ(project.run(app_that_shows([] { return "other"; })).count(Verdict::changed), 2U);
}

TEST(Selection, WhatABudgetLeftOutOfARecordingIsNamedAndCanBeAdded) {
  Project project;
  project.record(sound(), Budget(Budget::Seconds(0)));
  EXPECT_THAT(project.run(sound()).notes, ElementsAre(HasSubstr("left 4 events unexplored")));
  project.record_missing(sound());
  const RunResult whole = project.run(sound());
  EXPECT_EQ(whole.count(Verdict::passed), 17U);
  EXPECT_THAT(whole.notes, IsEmpty());
}

TEST(Verdicts, OneCrashBehindTwoButtonsIsOneFinding) {
  const auto crashing_in = [](const std::string& left, const std::string& right) {
    return [=](FakeGui& gui) {
      Part& main = gui.window("Main");
      main.button("Left", [=, &gui] { left.empty() ? void() : gui.crash(left); });
      main.button("Right", [=, &gui] { right.empty() ? void() : gui.crash(right); });
    };
  };
  Project project;
  EXPECT_EQ(project.compare(crashing_in("", ""), crashing_in("save()", "save()")).findings.size(),
            1U);
  EXPECT_EQ(project.run(crashing_in("save()", "load()")).findings.size(), 2U);
  EXPECT_EQ(project.run(crashing_in("std::abort()", "std::abort()")).findings.size(), 2U);
}

TEST(Workers, ALostDriverIsNotBlamedOnTheApplication) {
  int calls = 0;
  const RunResult result =
      Project().compare(sound(), app_that_shows([&]() -> std::string {
                          return ++calls == 2 ? throw DriverLost("the display has died") : "done";
                        }));
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
}

} // namespace
} // namespace guidart
