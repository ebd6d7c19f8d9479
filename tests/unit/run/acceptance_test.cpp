#include "guidart/model/error.h"
#include "support/project.h"

#include <gmock/gmock.h>

namespace guidart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

FakeApp counter(const std::set<std::string>& has = {}) {
  return [has](FakeGui& gui) {
    Part& main = gui.window("Main");
    const std::string word = has.contains("reworded") ? "Total: " : "Count: ";
    Part& status = main.label("status", word + "0");
    const auto add = [&status, &count = gui.counter(), word](int amount) {
      return [&status, &count, word, amount] {
        status.set("text", word + std::to_string(count += amount));
      };
    };
    main.button(has.contains("renamed") ? "Plus" : "Add", add(1));
    main.button("Ten", add(has.contains("bug") ? 15 : 10));
    if (!has.contains("removed")) {
      main.check("Spare");
    }
    if (has.contains("added")) {
      main.menu("More").item("Hundred", add(has.contains("new bug") ? 99 : 100));
    }
  };
}

std::vector<Finding> findings_about(const RunResult& result, const std::string& text) {
  std::vector<Finding> chosen;
  const std::vector<std::string> texts = findings_of(result);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (texts[i].find(text) != std::string::npos) {
      chosen.push_back(result.findings[i]);
    }
  }
  return chosen;
}

TEST(Acceptance, LeavesASecondBugInTheSamePropertyRed) {
  Project project;
  const RunResult result = project.compare(counter(), counter({"reworded", "bug"}));
  ASSERT_EQ(result.findings.size(), 2U);
  project.accept(findings_about(result, "start:"));
  const std::string bug = "click Ten: status text Total: 10 -> Total: 15";
  EXPECT_THAT(findings_of(project.report()), ElementsAre(bug));
  EXPECT_THAT(findings_of(project.run(counter({"reworded", "bug"}))), ElementsAre(bug));
  EXPECT_THAT(findings_of(project.run(counter({"reworded"}))), IsEmpty());
  EXPECT_THAT(findings_of(project.run(counter())),
              ElementsAre("start: status text Total: 0 -> Count: 0"));
}

TEST(Acceptance, ARenamedWidgetKeepsItsTests) {
  Project project;
  const RunResult before = project.compare(counter(), counter({"renamed"}));
  project.accept(before.findings);
  EXPECT_EQ(project.run(counter({"renamed"})).count(Verdict::passed), before.tests.size());
}

TEST(Acceptance, ARemovedWidgetsTestsNoLongerFail) {
  Project project;
  project.accept(project.compare(counter(), counter({"removed"})).findings);
  const RunResult after = project.run(counter({"removed"}));
  EXPECT_EQ(after.count(Verdict::passed), after.tests.size());
  EXPECT_GT(after.infeasible, 0U);
}

TEST(Acceptance, OnlyNewTestsAreRecordedAgain) {
  Project project;
  const RunResult before = project.compare(counter(), counter({"added", "bug"}));
  project.accept(findings_about(before, "More"));
  project.record_missing(counter({"added"}));
  const RunResult after = project.run(counter({"added", "bug", "new bug"}));
  EXPECT_EQ(after.tests.size(), before.tests.size() + 1 + 8);
  EXPECT_THAT(findings_of(after), testing::UnorderedElementsAre(
                                      HasSubstr("click Ten:"), HasSubstr("click More > Hundred:")));

  project.record_missing(counter({"added", "bug"}));
  EXPECT_THAT(findings_of(project.run(counter({"added"}))), IsEmpty());
}

TEST(Acceptance, UnrunTestsGoOnFindingOtherFaults) {
  Project project;
  project.record(counter());
  project.options.length = 1;
  project.accept(project.run(counter({"reworded"})).findings);
  project.options = {};
  const RunResult stale = project.run(counter({"reworded"}));
  EXPECT_EQ(stale.count(Verdict::passed), stale.tests.size());
  EXPECT_THAT(stale.notes, Contains(HasSubstr("would record 12 tests")));
  EXPECT_EQ(project.run(counter({"reworded", "bug"})).findings.at(0).tests, 7U);

  project.record_missing(counter({"reworded"}));
  EXPECT_THAT(project.run(counter({"reworded"})).notes, IsEmpty());
}

TEST(Acceptance, KeepsTheBaselineFromBefore) {
  Project project;
  const RunResult result = project.compare(counter(), counter({"bug"}));
  const std::string before = read_file(project.folder.baseline_file());
  project.accept(result.findings);
  EXPECT_TRUE(read_file(project.scratch.path / "baseline.previous.db") == before);
  EXPECT_THAT(project.run(counter({"bug"})).findings, IsEmpty());
}

TEST(Acceptance, RefusesARunOfAnotherBaseline) {
  Project project;
  const RunResult result = project.compare(counter(), counter({"bug"}));
  project.record(counter());
  EXPECT_THROW(project.accept(result.findings), ToolError);
}

TEST(IgnoreRules, ApplyToAStoredRunAndAreReportedWhenUnused) {
  Project project;
  ASSERT_EQ(project.compare(counter(), counter({"reworded", "bug", "removed"})).findings.size(),
            3U);
  std::vector<IgnoreRule>& rules = project.options.rules;
  rules.resize(3);
  rules[0].property = "text";
  ASSERT_EQ(rules[0].set_pattern("Count|Total"), "");
  rules[1].widget = "spa*e";
  rules[2].window = "About";
  rules[2].origin = "guidart.toml:9";
  const RunResult result = project.report();
  EXPECT_THAT(findings_of(result), ElementsAre(HasSubstr("click Ten:")));
  EXPECT_THAT(result.notes,
              ElementsAre("the ignore rule at guidart.toml:9 matched nothing in this run"));
}

} // namespace
} // namespace guidart
