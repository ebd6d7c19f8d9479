#include "support/project.h"

#include <gmock/gmock.h>

namespace guidart {
namespace {

enum class FaultPlace { none, own_widget, active_window, other_window, hidden_window };

/// A check box that should change nothing but itself.
FakeApp app_with(FaultPlace fault) {
  return [fault](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& palette = gui.dialog("Palette", false);
    palette.show();
    main.show();
    const std::map<FaultPlace, Part*> victims{
        {FaultPlace::active_window, &main.label("near", "fine")},
        {FaultPlace::other_window, &palette.label("beside", "fine")},
        {FaultPlace::hidden_window, &gui.dialog("Hidden").label("unseen", "fine")},
        {FaultPlace::own_widget, &main.check("Option")}};
    victims.at(FaultPlace::own_widget)->handler = [=] {
      if (fault != FaultPlace::none) {
        victims.at(fault)->set("text", "wrong");
      }
    };
  };
}

bool finds(OracleLevel level, FaultPlace fault) {
  Project project;
  project.options.level = level;
  return !project.compare(app_with(FaultPlace::none), app_with(fault)).findings.empty();
}

TEST(OracleLevels, L1SeesTheEventsOwnWidget) {
  EXPECT_TRUE(finds(OracleLevel::L1, FaultPlace::own_widget));
  EXPECT_FALSE(finds(OracleLevel::L1, FaultPlace::none));
}

TEST(OracleLevels, L2SeesTheActiveWindow) {
  EXPECT_TRUE(finds(OracleLevel::L2, FaultPlace::active_window));
  EXPECT_FALSE(finds(OracleLevel::L1, FaultPlace::active_window));
}

TEST(OracleLevels, L3SeesEveryVisibleWindow) {
  EXPECT_TRUE(finds(OracleLevel::L3, FaultPlace::other_window));
  EXPECT_FALSE(finds(OracleLevel::L2, FaultPlace::other_window));
}

TEST(OracleLevels, L4AndL5SeeHiddenWindows) {
  EXPECT_TRUE(finds(OracleLevel::L4, FaultPlace::hidden_window));
  EXPECT_TRUE(finds(OracleLevel::L5, FaultPlace::hidden_window));
  EXPECT_FALSE(finds(OracleLevel::L3, FaultPlace::hidden_window));
}

TEST(OracleLevels, L5MissesAFaultThatTheLastEventRepairs) {
  const auto app = [](const char* shown) {
    return [shown](FakeGui& gui) {
      Part& main = gui.window("Main");
      Part& label = main.label("state", "clear");
      main.button("Set", [&, shown] { label.set("text", shown); });
      main.button("Clear", [&] { label.set("text", "clear"); });
    };
  };
  for (const auto& [level, verdict] :
       {std::pair(OracleLevel::L4, Verdict::changed), {OracleLevel::L5, Verdict::passed}}) {
    Project project;
    project.options.level = level;
    const RunResult result = project.compare(app("set"), app("wrong"));
    const TestCase repaired{
        {event_named(result.model, "click Set").id, event_named(result.model, "click Clear").id}};
    EXPECT_EQ(std::ranges::find(result.tests, repaired, &TestResult::test)->verdict, verdict);
  }
}

} // namespace
} // namespace guidart
