// What every driver must do, tried on the same application written for each toolkit.

#include "guidart/cli/web_target.h"
#include "guidart/driver/agent/agent_driver.h"
#include "guidart/driver/brancher.h"
#include "guidart/driver/cdp/cdp_driver.h"
#include "guidart/driver/reuser.h"
#include "guidart/model/exceptions.h"
#include "guidart/os/mount_plan.h"
#include "guidart/rip/offers.h"
#include "guidart/rip/session.h"

#include <csignal>
#include <gmock/gmock.h>

namespace guidart {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

std::unique_ptr<Driver> web_driver() {
  const LaunchPlan plan{.directory = "/", .date = 1'715'768'430, .runtime = RUNTIME};
  return cdp_drivers(
      web_app_at(SOURCES "/web/specimen.html", "/", {}, {{"", plan}}, "/nonexistent"))();
}

Arguments specimen_for(const std::string& toolkit) {
  const std::string apps = APPS;
  if (toolkit == "swing") {
    return {"java", "-cp", apps + "/swing-apps.jar", "Specimen"};
  }
  return toolkit.starts_with("quick")
             ? Arguments{apps + "/" + toolkit, SOURCES "/quick/specimen.qml"}
             : Arguments{apps + "/specimen-" + (toolkit == "atspi" ? "gtk3" : toolkit)};
}

/// Starting a sandbox takes longer than a test, so each keeps its driver. `name` is a toolkit,
/// which may be followed by "_offscreen", "_branched" or "_reused".
Driver& driver_for(const std::string& name) {
  static Shortcut shortcut;
  static std::map<std::string, std::unique_ptr<Driver>> drivers;
  std::unique_ptr<Driver>& driver = drivers[name];
  if (driver == nullptr && name.starts_with("web")) {
    driver = web_driver();
    if (name.ends_with("_reused")) {
      driver = std::make_unique<Reuser>(std::move(driver), shortcut);
    }
  } else if (driver == nullptr) {
    LaunchPlan plan{.command = specimen_for(name.substr(0, name.find('_'))),
                    .directory = "/",
                    .date = 1'715'768'430,
                    .runtime = RUNTIME};
    plan_mounts(plan, {SOURCES}, "/nonexistent");
    const auto choice = std::make_shared<DriverChoice>();
    choice->settle({name == "atspi" ? "atspi" : ""});
    driver = make_agent_driver({{"", plan}}, {}, choice);
    driver->set_offscreen(name.starts_with('q') && name.find('_') != std::string::npos);
    if (name.ends_with("_branched")) {
      driver = std::make_unique<Brancher>(std::move(driver), shortcut);
    }
  }
  return *driver;
}

class Contract : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override { restart(); }

  void restart(double patience = 1) {
    session_ = std::make_unique<Session>(driver_for(GetParam()));
    const Reaction reaction = session_->start(patience);
    ASSERT_TRUE(reaction.running()) << reaction.detail << reaction.output;
  }

  Event event(const std::string& name) const {
    std::string names;
    for (const Offer& offer : list_offers(session_->scene(), settings, {})) {
      if (offer.event.name == name) {
        return offer.event;
      }
      names += "\n" + offer.event.name;
    }
    throw std::runtime_error("no event " + name + " among:" + names);
  }

  Reaction attempt(const std::string& name) { return session_->perform(event(name)); }

  void perform(const std::string& name) {
    const Reaction reaction = attempt(name);
    ASSERT_TRUE(reaction.running()) << name << ": " << reaction.detail << reaction.output;
  }

  std::string value(const std::string& path, const char* property) const {
    for (const Placed& placed : state().widgets()) {
      if (state().path_of(placed.key) == path) {
        return placed.widget->get(property);
      }
    }
    return "(no such widget)";
  }

  /// The bus has no ids from GTK, and the label is the window's first.
  std::string status() const {
    for (const Scene::Item& item : session_->scene().items()) {
      if (is("atspi") && item.widget().role == "label") {
        return item.widget().get("text");
      }
    }
    return value("status", "text");
  }
  static bool is(const char* driver) { return GetParam().starts_with(driver); }
  /// What a hidden window's `visible` is.
  static std::string hidden() { return is("atspi") ? "(no such widget)" : "false"; }
  const State& state() const { return session_->scene().state(); }
  Session& session() { return *session_; }

  EventSettings settings;

private:
  std::unique_ptr<Session> session_;
};

/// What only a fresh start is believed about.
class Failures : public Contract {};
/// What only a process has.
class ProcessEnds : public Contract {};
/// What only native code has.
class Signals : public Contract {};
/// What Java and JavaScript have in place of those.
class Exceptions : public Contract {};

TEST_P(Contract, ListsWindowsAndClosedMenus) {
  EXPECT_EQ(value("main window", "title"), "Specimen");
  EXPECT_EQ(value("Finder", "visible"), hidden());
  EXPECT_EQ(value("Edit > Never", "enabled"), "false");
  EXPECT_EQ(value("Edit > More > Deep", "label"), "Deep");
  EXPECT_EQ(value("Colour", "items"), "Red\nGreen\nBlue");
  EXPECT_EQ(state().active_window(), start_window);
}

TEST_P(Contract, EveryStartShowsTheSameState) {
  const Key first = state().hash();
  perform("click Press");
  EXPECT_NE(state().hash(), first);
  restart();
  EXPECT_EQ(state().hash(), first);
}

TEST_P(Contract, TwoClicksAreNotADoubleClick) {
  perform("click Press");
  perform("click Press");
  EXPECT_EQ(status(), "2");
}

TEST_P(Contract, ReachesItemsOfSubmenus) {
  perform("click Edit > More > Deep");
  EXPECT_EQ(status(), "deep");
}

TEST_P(Contract, SeesAMenuFillItselfAsItOpens) {
  ASSERT_TRUE(session().open_menu(event("click Edit > Recent")).running());
  const Event latest = event("click Edit > Recent > Latest");
  restart();
  ASSERT_TRUE(session().perform(latest).running());
  EXPECT_EQ(status(), "latest");
}

TEST_P(Contract, TogglesCheckAndRadioItems) {
  for (const std::string path : {"Edit > Wrap", "Agree", "Large"}) {
    EXPECT_EQ(value(path, "checked"), "false");
    perform("click " + path);
    EXPECT_EQ(value(path, "checked"), "true");
  }
}

TEST_P(Contract, TypingReplacesAFieldAndAddsToAnArea) {
  perform("type \"Test 42\" into Name");
  perform("type \"Test 42\" into Notes");
  perform("type \"Test 42\" into Notes");
  EXPECT_EQ(value("Name", "text"), "Test 42");
  EXPECT_EQ(value("Notes", "text"), "Test 42Test 42");
}

TEST_P(Contract, TypesWhatNoKeyboardHas) {
  settings.texts["Name"] = "Größe 日本 <b>";
  perform("type \"Größe 日本 <b>\" into Name");
  EXPECT_EQ(value("Name", "text"), "Größe 日本 <b>");
}

TEST_P(Contract, SelectsInComboBoxesAndLists) {
  perform("select \"Blue\" in Colour");
  perform("select \"Pear\" in Fruit");
  EXPECT_EQ(value("Colour", "value"), "Blue");
  EXPECT_EQ(value("Fruit", "selection"), "Pear");
}

TEST_P(Contract, StepsSpinBoxesAndSliders) {
  for (const std::string path : {"Copies", "Volume"}) {
    perform("increase " + path);
    perform("increase " + path);
    perform("decrease " + path);
    EXPECT_EQ(value(path, "value"), "1");
  }
}

TEST_P(Contract, SelectsATabToReachItsPage) {
  perform("click Second > Inner");
  EXPECT_EQ(status(), "inner");
  EXPECT_EQ(value("Second", "selected"), "true");
}

TEST_P(Contract, ScrollsToAWidget) {
  perform("click Far");
  EXPECT_EQ(status(), "far");
}

TEST_P(Contract, RefusesWhatAUserCannotReach) {
  // The bus does not say what lies on top.
  if (!is("atspi")) {
    EXPECT_EQ(value("Covered", "reachable"), "false");
    EXPECT_EQ(attempt("click Covered").ending, Ending::refused);
  }
  EXPECT_EQ(attempt("click Edit > Never").ending, Ending::refused);
  perform("click Cover");
  EXPECT_EQ(status(), "cover");
}

TEST_P(Contract, AModalWindowConfinesTheUser) {
  const Event press = event("click Press");
  perform("click Window > Modal");
  EXPECT_EQ(value("Question", "modal"), "true");
  EXPECT_EQ(session().perform(press).ending, Ending::refused);
  perform("click Question > Yes");
  EXPECT_EQ(status(), "answered");
  perform("click Window > Modal");
  perform("close Question");
  EXPECT_EQ(status(), "not answered");
}

TEST_P(Contract, MovesBetweenModelessWindows) {
  perform("click Window > Modeless");
  EXPECT_EQ(state().path_of(state().active_window()), "Finder");
  perform("type \"Test 42\" into Name");
  EXPECT_EQ(state().active_window(), start_window);
  perform("type \"Test 42\" into Finder > Query");
  perform("click Finder > Search");
  EXPECT_EQ(value("Finder > Query", "text"), "Test 42");
  EXPECT_EQ(status(), "searched");
  perform("close Finder");
  EXPECT_EQ(value("Finder", "visible"), hidden());
}

/// For the toolkits that have one: Qt 5's Controls have none.
class FileChoosers : public Contract {};

TEST_P(FileChoosers, HideTheirWidgets) {
  perform("click Window > Open");
  std::vector<std::string> names;
  for (const Offer& offer : list_offers(session().scene(), settings, {})) {
    names.push_back(offer.event.name);
  }
  EXPECT_THAT(names, testing::ElementsAre("close Choose", "click Choose > Cancel"));
  perform("click Choose > Cancel");
  EXPECT_EQ(state().active_window(), start_window);
}

TEST_P(Contract, WaitsForTimersWithinTheHorizonOnly) {
  perform("click Time > Soon");
  EXPECT_EQ(status(), "soon");
  perform("click Time > Much later");
  EXPECT_EQ(status(), "soon");
}

TEST_P(Contract, WaitsForAWorkerThread) {
  perform("click Time > Worker");
  EXPECT_EQ(status(), "worked");
}

TEST_P(Contract, TheDateIsFixed) {
  perform("click Time > Date");
  EXPECT_EQ(status(), "2024-05-15 10:20:31");
}

TEST_P(Contract, ALoopThatNeverRestsIsNoHang) {
  perform("click Time > Spin");
  EXPECT_EQ(status(), "spinning");
  perform("click Edit > More > Deep");
  EXPECT_EQ(status(), "deep");
}

TEST_P(Contract, QuittingIsNoCrash) {
  EXPECT_EQ(attempt("click Window > Quit").ending, Ending::exited);
  restart();
  EXPECT_EQ(attempt("close main window").ending, Ending::exited);
}

TEST_P(Signals, ACrashHasItsSignalOutputAndBacktrace) {
  const Reaction reaction = attempt("click Time > Crash");
  EXPECT_EQ(reaction.ending, Ending::crashed);
  EXPECT_EQ(reaction.signal, SIGSEGV);
  EXPECT_THAT(reaction.output, HasSubstr("about to crash"));
  EXPECT_THAT(reaction.backtrace, Contains(HasSubstr("crash_in_handler")));
}

TEST_P(Exceptions, AnUncaughtOneIsACrashWithItsBacktrace) {
  const State before = state();
  perform("click Time > Crash");
  const Reaction reaction = new_exception(before, state()).value();
  EXPECT_EQ(reaction.ending, Ending::crashed);
  EXPECT_EQ(reaction.detail, is("swing")
                                 ? "uncaught java.lang.IllegalStateException: about to crash"
                                 : "uncaught Error: about to crash");
  EXPECT_THAT(reaction.backtrace.at(0),
              HasSubstr(is("swing")   ? "Specimen.crashInHandler(Specimen.java:"
                        : is("quick") ? "specimen.qml:14"
                                      : "crash_in_handler (./specimen.js:"));
}

TEST_P(ProcessEnds, AFailingExitIsACrash) {
  const Reaction reaction = attempt("click Time > Fail");
  EXPECT_EQ(reaction.ending, Ending::crashed);
  EXPECT_EQ(reaction.detail, "exited with status 3");
}

TEST_P(Failures, RecoversFromAHang) {
  restart(0.2);
  EXPECT_EQ(attempt("click Time > Hang").ending, Ending::hung);
  restart();
  EXPECT_EQ(status(), "ready");
}

TEST_P(Contract, PicturesShowAChange) {
  const Picture before = driver_for(GetParam()).picture();
  perform("click Agree");
  EXPECT_EQ(before.pixels.size(), 4U * before.width * before.height);
  EXPECT_TRUE(driver_for(GetParam()).picture().pixels != before.pixels);
}

TEST_P(Contract, DescribesTheBuildAndDeclaresItsProperties) {
  const BuildFacts build = driver_for(GetParam()).describe();
  EXPECT_THAT(build.machine.at("toolkit"),
              HasSubstr(build.web     ? "Chromium "
                        : is("swing") ? "Swing of Java "
                        : is("atspi") ? "AT-SPI of gtk 3."
                                      : std::string(" ") +
                                            GetParam()[GetParam().find_first_of("3456")] + "."));
  EXPECT_EQ(build.files.size(), build.web || is("quick") ? 2U : 1U);
  for (const Placed& placed : state().widgets()) {
    for (const auto& [property, shown] : placed.widget->properties) {
      EXPECT_THAT(build.properties, Contains(property));
    }
  }
}

std::string name_of(const testing::TestParamInfo<std::string>& driver) { return driver.param; }

INSTANTIATE_TEST_SUITE_P(Drivers, Contract,
                         testing::Values("qt5", "qt6", "quick5", "quick6", "gtk3", "gtk4", "swing",
                                         "atspi", "qt5_branched", "qt6_branched", "quick5_branched",
                                         "quick6_branched", "gtk3_branched", "gtk4_branched",
                                         "swing_branched", "web", "web_reused"),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Drivers, FileChoosers,
                         testing::Values("qt5", "qt6", "quick6", "gtk3", "gtk4", "swing", "atspi",
                                         "qt5_branched", "qt6_branched", "quick6_branched",
                                         "gtk3_branched", "gtk4_branched", "swing_branched", "web",
                                         "web_reused"),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Drivers, Failures,
                         testing::Values("qt5", "qt6", "quick6", "gtk3", "gtk4", "swing", "atspi",
                                         "qt5_offscreen", "qt6_offscreen", "web"),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Drivers, ProcessEnds,
                         testing::Values("qt5", "qt6", "quick5", "quick6", "gtk3", "gtk4", "swing",
                                         "atspi", "qt5_offscreen", "qt6_offscreen"),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Drivers, Signals,
                         testing::Values("qt5", "qt6", "gtk3", "gtk4", "atspi", "qt5_offscreen",
                                         "qt6_offscreen"),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Drivers, Exceptions, testing::Values("quick5", "quick6", "swing", "web"),
                         name_of);

TEST(Offscreen, QtShowsWhatItShowsOnTheDisplay) {
  for (const std::string toolkit : {"qt5", "qt6"}) {
    Session on_display(driver_for(toolkit));
    Session offscreen(driver_for(toolkit + "_offscreen"));
    ASSERT_TRUE(on_display.start(1).running() && offscreen.start(1).running());
    EXPECT_TRUE(driver_for(toolkit + "_offscreen").describe().offscreen);
    EXPECT_EQ(offscreen.scene().state().hash(), on_display.scene().state().hash()) << toolkit;
    EXPECT_EQ(driver_for(toolkit + "_offscreen").picture().width,
              driver_for(toolkit).picture().width);
  }
}

} // namespace
} // namespace guidart
