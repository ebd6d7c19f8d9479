#include "guidart/model/utf8.h"
#include "guidart/report/board/board.h"
#include "guidart/report/json_report.h"
#include "guidart/report/junit.h"
#include "guidart/report/letter.h"
#include "guidart/report/markdown.h"
#include "guidart/report/model_export.h"
#include "guidart/report/terminal.h"
#include "support/project.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

namespace guidart {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* hostile = "<script>alert(1)</script>\" & \x1b[2J\x01 ]]>";

FakeApp hostile_app(const std::string& text) {
  return [text](FakeGui& gui) {
    Part& main = gui.window("Main");
    Part& status = main.label("status", "idle");
    main.button(std::string("Go ") + hostile, [&status, text] { status.set("text", text); });
  };
}

class Reports : public testing::Test {
protected:
  Project project;
  RunResult result = project.compare(hostile_app("done"), hostile_app(hostile));
  CommandHints hints{" --dir out"};
};

TEST_F(Reports, JsonKeepsTheContract) {
  const auto report = nlohmann::json::parse(json_result(result, hints));
  EXPECT_EQ(
      report["tests"],
      nlohmann::json::parse(
          R"({"total": 5, "passed": 2, "changed": 3, "crashed": 0, "hung": 0, "blocked": 0, "flaky": 0, "not_run": 0})"));
  const auto& finding = report["findings"].at(0);
  EXPECT_EQ(finding["kind"], "changed");
  EXPECT_EQ(finding["tests"], 3);
  EXPECT_EQ(
      finding["differences"].at(0),
      (nlohmann::json{
          {"widget", "status"}, {"property", "text"}, {"expected", "done"}, {"actual", hostile}}));
}

TEST_F(Reports, JunitIsWellFormedWithUniqueNames) {
  const std::string text = junit_report(result, hints);
  EXPECT_EQ(text.find_first_of("\x01\x1b"), std::string::npos);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(text.c_str()));
  std::set<std::string> names;
  for (const pugi::xpath_node& test : document.select_nodes("//testcase")) {
    names.insert(test.node().attribute("name").value());
  }
  EXPECT_EQ(names.size(), 5U);
  EXPECT_EQ(document.select_nodes("//failure").size(), 3U);
  EXPECT_THAT(document.select_node("//failure").node().text().get(), HasSubstr("--dir out"));
}

TEST_F(Reports, AnApplicationsTextStaysText) {
  write_board(result, hints, project.scratch.path);
  const std::string page = read_file(project.scratch.path / "index.html");
  EXPECT_THAT(page, HasSubstr("&lt;script&gt;"));
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(terminal_result(result, hints, {}), Not(HasSubstr("\x1b")));
  EXPECT_EQ(export_model(result.model, project.scratch.path), "");
  EXPECT_THAT(read_file(project.scratch.path / "efg.svg"), HasSubstr("&lt;script&gt;"));
}

TEST_F(Reports, BytesThatAreNoTextReachNoOutput) {
  Finding& finding = result.findings.at(0);
  finding.differences.at(0).actual = finding.events.at(0) = "a\xff\xc3\r\n\x01";
  result.run.build.command = result.run.night.title = finding.events[0];
  write_board(result, hints, project.scratch.path / "board");
  const Letter letter = letter_about(result, hints, "");
  EXPECT_EQ(letter.subject.find_first_of("\r\n"), std::string::npos);
  std::vector<std::string> outputs{letter.subject,
                                   letter.text,
                                   letter.html,
                                   junit_report(result, hints),
                                   json_result(result, hints),
                                   markdown_summary(result, hints)};
  for (const auto& file : fs::recursive_directory_iterator(project.scratch.path / "board")) {
    outputs.push_back(file.is_regular_file() ? read_file(file) : "");
  }
  for (const std::string& output : outputs) {
    EXPECT_EQ(output, as_utf8(output));
    EXPECT_EQ(output.find('\x01'), std::string::npos) << output;
  }
}

TEST(Excerpts, ShowTheFirstDifferenceOfLongValues) {
  const std::string start(500, 'x');
  const auto [expected, actual] = excerpts({.expected = start + " one", .actual = start + " two"});
  EXPECT_THAT(expected, testing::EndsWith("x one\""));
  EXPECT_THAT(actual, testing::StartsWith("\"…x"));
}

} // namespace
} // namespace guidart
