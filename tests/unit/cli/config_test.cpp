#include "guidart/cli/config.h"
#include "guidart/cli/values.h"
#include "guidart/model/error.h"
#include "guidart/model/text.h"
#include "support/project.h"

#include <gmock/gmock.h>

namespace guidart {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class Settings : public testing::Test {
protected:
  Config read(const std::string& text) const {
    write_file(scratch.path / "guidart.toml", text);
    return read_config(scratch.path / "guidart.toml");
  }

  std::string error_in(const std::string& text) const {
    try {
      read(text);
    } catch (const ToolError& error) {
      EXPECT_EQ(error.status(), ExitStatus::usage);
      return error.what() + (" | " + error.hint());
    }
    return "(no error)";
  }

  TemporaryFolder scratch;
};

TEST_F(Settings, AreReadFromAFileAsWindowsSavesIt) {
  fs::create_directory(scratch.path / "données de test");
  const Config config = read("\xef\xbb\xbf" + replaced(R"(command = "./app --fast"
fixtures = "données de test/"
avoid = ["Send"]
oracle = "L2"
date = 2030-01-01
[environment]
MODE = "test"
[text]
"Größe" = "12"
[deadlines]
step = "1m30s"
start = 5
[suite]
length_2 = 500
length_4 = "all"
[[services]]
command = "./server"
port = 8080
[[ignore]]
widget = "Clock"
)",
                                                       "\n", "\r\n"));
  EXPECT_EQ(config.command, "./app --fast");
  EXPECT_EQ(config.fixtures, scratch.path / "données de test");
  EXPECT_THAT(config.events.avoid, ElementsAre("Send"));
  EXPECT_EQ(config.events.texts.at("Größe"), "12");
  EXPECT_EQ(config.oracle, OracleLevel::L2);
  EXPECT_EQ(config.date, 1'893'456'000);
  EXPECT_EQ(config.environment.at("MODE"), "test");
  EXPECT_EQ(config.deadlines.step, 90s);
  EXPECT_EQ(config.deadlines.start, 5s);
  EXPECT_EQ(config.suite, (SuiteSize{{{1, all_tests}, {2, 500}, {3, 100}, {4, all_tests}}, 500}));
  EXPECT_EQ(config.services.at(0).port, 8080);
  EXPECT_THAT(config.rules.at(0).origin, testing::EndsWith("guidart.toml:19"));
}

TEST_F(Settings, EachMistakeGetsItsLineAndASuggestion) {
  const std::map<std::string, std::string> mistakes{
      {"\ncomand = \"x\"", "guidart.toml:2: unknown key \"comand\" | Did you mean \"command\"?"},
      {"[suite]\nlength2 = 1", ":2: unknown key \"length2\" | Did you mean \"length_2\"?"},
      {"[suite]\n\noracle = \"L1\"", ":3: unknown key \"oracle\" | It belongs at the top"},
      {"oracle = \"L9\"", ":1: there is no oracle \"L9\" | Choose L1"},
      {"avoid = \"Quit\"", ":1: avoid must be a list"},
      {"avoid = [\"\"]", "none of them empty"},
      {"sandbox = \"no\"", ":1: sandbox must be true or false"},
      {"fixtures = \"missing\"", "missing does not exist"},
      {"mounts = [\"/\"]", "must not see all of /"},
      {"[deadlines]\nstep = \"soon\"", ":2: step must be a time such as"},
      {"[suite]\nlength_2 = -1", ":2: length_2 cannot be -1"},
      {"[environment]\nPORT = 80", ":2: PORT must be a text in quotes"},
      {"[[ignore]]", ":1: this rule would ignore everything"},
      {"[[ignore]]\npattern = \"(\"", ":2: the pattern is not a regular expression"},
      {"[web]\nallow_origins = [\"example.com\"]", ":2: example.com is not an origin"},
      {"[web]\nurl = \"https://example.com/\"", ":2: url must be an address on localhost"},
      {"[web]\nbasic_auth = \"ann\"", ":2: basic_auth needs a name and a password"},
      {"\n\ncommand = “x”", "guidart.toml:3: "},
      {std::string(2'000'000, '#'), "larger than 1 MiB"}};
  for (const auto& [text, message] : mistakes) {
    EXPECT_THAT(error_in(text), HasSubstr(message));
  }
}

TEST_F(Settings, AnyCommandSurvivesBeingWritten) {
  const std::string command = "'./my app' --name=\"é\\\"\n";
  EXPECT_EQ(read("command = " + toml_string(command)).command, command);
}

TEST(Durations, HaveUnitsAndLimits) {
  EXPECT_EQ(parse_duration("1h30m"), 5400s);
  EXPECT_EQ(parse_duration("500ms"), 0.5s);
  EXPECT_EQ(parse_duration("90"), 90s);
  for (const char* wrong : {"", "0", "-5s", "ten", "5x", "1e99", "9999h"}) {
    EXPECT_EQ(parse_duration(wrong), std::nullopt) << wrong;
  }
}

} // namespace
} // namespace guidart
