#include "guidart/driver/brancher.h"
#include "support/project.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace guidart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Deed = std::function<void(FakeGui&, Part& status)>;

/// Eight sound commands, half of them in a menu, and "Go", which does what the test says.
FakeApp busy_app(const Deed& deed) {
  return [deed](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& status = main.label("status", "idle");
    Part& menu = main.menu("Marks");
    for (const std::string name : {"Ann", "Bob", "Cy", "Di"}) {
      main.check(name);
      menu.item(name, [&status, name] { status.set("text", name); });
    }
    main.button("Go", [&gui, &status, deed] { deed(gui, status); });
  };
}

FakeApp busy_app_showing(const std::function<std::string(const FakeGui&)>& text) {
  return busy_app([text](FakeGui& gui, Part& status) { status.set("text", text(gui)); });
}

FakeApp sound_busy_app() {
  return busy_app_showing([](const FakeGui&) { return "done"; });
}

class Branching : public testing::Test {
protected:
  Branching() { project.can_branch = true; }

  Project project;
};

TEST_F(Branching, MostTestsTakeNoLaunchAndASampleDoes) {
  const RunResult result = project.compare(sound_busy_app(), sound_busy_app());
  EXPECT_EQ(result.count(Verdict::passed), 1U + 10 + 9 * 10);
  ASSERT_THAT(result.run.launched, ElementsAre(testing::Key("a sample checks the branches")));
  EXPECT_EQ(result.run.branched + result.run.launched.begin()->second, result.tests.size());
  EXPECT_LT(project.launches, result.tests.size() / 5);
}

TEST_F(Branching, FreshTurnsItOffOnTheSameBaseline) {
  project.record(sound_busy_app());
  project.fresh_only = true;
  const RunResult result = project.run(sound_busy_app());
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
  EXPECT_GE(project.launches, result.tests.size());
  EXPECT_THAT(result.run.launched, ElementsAre(testing::Key("--fresh was given")));
}

TEST_F(Branching, AFindingIsTheSameBothWays) {
  const FakeApp faulty = busy_app_showing([](const FakeGui&) { return "failed"; });
  const RunResult branched = project.compare(sound_busy_app(), faulty);
  EXPECT_GT(branched.run.branched, 80U);
  project.fresh_only = true;
  const RunResult fresh = project.run(faulty);
  EXPECT_THAT(findings_of(fresh), ElementsAre("click Go: status text done -> failed"));
  EXPECT_EQ(findings_of(branched), findings_of(fresh));
  EXPECT_EQ(branched.count(Verdict::changed), fresh.count(Verdict::changed));
}

TEST_F(Branching, AForksOwnCrashHangExitOrResultIsNotBlamed) {
  project.record(sound_busy_app());
  for (const Deed& mishap : std::vector<Deed>{
           [](FakeGui& gui, Part&) { gui.crash(); }, [](FakeGui& gui, Part&) { gui.stall(); },
           [](FakeGui& gui, Part&) { gui.quit(); },
           [](FakeGui&, Part& status) { status.set("text", "lost"); }}) {
    const RunResult result = project.run(busy_app([&](FakeGui& gui, Part& status) {
      status.set("text", "done");
      gui.is_branch ? mishap(gui, status) : void();
    }));
    EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
    EXPECT_GT(result.run.branched, 70U) << "the other events still branch";
  }
}

TEST_F(Branching, AForksOwnResultIsNotRecordedOrMasked) {
  const FakeApp app =
      busy_app_showing([](const FakeGui& gui) { return gui.is_branch ? "Ann" : "done"; });
  project.record(app);
  project.fresh_only = true;
  const RunResult result = project.run(app);
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
  EXPECT_THAT(result.masks, IsEmpty());
}

TEST_F(Branching, AFaultThatBranchesHideEndsTheShortcutAndTheirPassesAreRepeated) {
  const FakeApp hiding = [](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& status = main.label("status", "idle");
    for (const std::string name : {"Ann", "Bob", "Cy", "Di"}) {
      main.button(name, [&] {
        status.set("text", gui.is_branch || gui.launch < 1000 ? "done" : "failed");
      });
    }
  };
  project.record(hiding);
  const RunResult result = project.run([&](FakeGui& gui) {
    gui.launch = 1000;
    hiding(gui);
  });
  EXPECT_EQ(result.count(Verdict::changed), result.tests.size() - 2)
      << "all but the start and closing";
  EXPECT_EQ(result.run.branched, 0U);
}

TEST_F(Branching, AFaultOfSomeLaunchesIsFound) {
  project.record(sound_busy_app());
  EXPECT_THAT(findings_of(project.run(busy_app_showing(
                  [](const FakeGui& gui) { return gui.launch % 3 != 0 ? "failed" : "done"; }))),
              ElementsAre(HasSubstr("click Go: status text done -> failed")));
}

TEST_F(Branching, NoiseThatAllBranchesOfALaunchShareIsLearnt) {
  for (const std::size_t values : {2U, 3U, 1000U}) {
    const FakeApp app = busy_app_showing([values](const FakeGui& gui) {
      return "drew " + std::to_string(key_of(gui.launch) % values);
    });
    const RunResult result = project.compare(app, app);
    EXPECT_EQ(result.count(Verdict::passed), result.tests.size()) << values;
    EXPECT_EQ(result.masked(), 1U);
    EXPECT_GT(result.run.branched, 80U);
  }
}

TEST_F(Branching, ATestAfterOneThatUsedAConnectionIsLaunched) {
  const FakeApp app = busy_app([](FakeGui& gui, Part& status) {
    status.set("text", "sent");
    gui.use_connection();
  });
  const RunResult result = project.compare(app, app);
  EXPECT_EQ(result.count(Verdict::passed), result.tests.size());
  EXPECT_THAT(result.run.launched, Contains(testing::Key("the test before used a connection")));
}

TEST_F(Branching, AnEventThatFailsOnlyWithoutADisplayKeepsTheDisplay) {
  const FakeApp app =
      busy_app([](FakeGui& gui, Part&) { gui.is_offscreen ? gui.crash() : void(); });
  const RunResult result = project.compare(app, app);
  EXPECT_THAT(result.model.problems, IsEmpty());
  EXPECT_THAT(result.run.launched,
              ElementsAre(testing::Key(HasSubstr("\"click Go\" needs a display"))));
}

TEST_F(Branching, AProblemOnBothPlatformsDoesNot) {
  const FakeApp app = busy_app([](FakeGui& gui, Part&) { gui.crash(); });
  const RunResult result = project.compare(app, app);
  EXPECT_THAT(result.model.problems, Not(IsEmpty()));
  EXPECT_THAT(result.findings, IsEmpty());
  EXPECT_GT(result.run.branched, 70U);
}

TEST(Brancher, ShowsWhatAFreshStartShowsInAnyOrderOfTests) {
  const FakeApp app = [](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& trail = main.label("trail", "");
    for (const std::string name : {"a", "b", "c"}) {
      main.button(name, [&gui, &trail, name] {
        trail.set("text", trail.get("text") + name);
        name == "c" ? gui.use_connection() : void();
      });
    }
  };
  const auto tests = rc::gen::container<std::vector<std::vector<Handle>>>(rc::gen::resize(
      5, rc::gen::container<std::vector<Handle>>(rc::gen::element<Handle>(3, 4, 5))));
  EXPECT_TRUE(rc::check([&] {
    Shortcut shortcut;
    Brancher brancher(std::make_unique<FakeDriver>(app), shortcut);
    for (const std::vector<Handle>& test : *tests) {
      brancher.start(1, {});
      std::string expected;
      for (const Handle handle : test) {
        brancher.perform({handle, "click"});
        expected += static_cast<char>('a' + handle - 3);
        Snapshot snapshot;
        brancher.look(snapshot);
        RC_ASSERT(snapshot.nodes.at(1).widget->get("text") == expected);
      }
    }
  }));
}

} // namespace
} // namespace guidart
