#include "guidart/model/error.h"
#include "support/project.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace guidart {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

void two_boxes(FakeGui& gui) {
  Part& main = gui.window("Main");
  main.check("Left");
  main.check("Right");
}

RC_GTEST_PROP(StateStore, GivesBackWhatItWasGiven,
              (const std::vector<std::map<std::uint8_t, std::uint8_t>>& contents)) {
  const TemporaryFolder scratch;
  std::vector<Key> hashes;
  {
    Baseline baseline(scratch.path / "file.db", Database::Access::write);
    for (std::size_t i = 0; i < std::min<std::size_t>(contents.size(), 5); ++i) {
      std::vector<Placed> widgets;
      for (const auto& [key, value] : contents[i]) {
        widgets.push_back({key + Key{1}, 0, 0, 0,
                           share({.role = "label",
                                  .properties = {{"text", "é\n" + std::to_string(value % 3)}}})});
      }
      const State state(widgets, i % 2);
      baseline.put(state);
      hashes.push_back(state.hash());
    }
    baseline.commit();
  }
  Baseline baseline(scratch.path / "file.db", Database::Access::read);
  for (const Key hash : hashes) {
    RC_ASSERT(baseline.state(hash)->hash() == hash);
  }
}

class StoredBaseline : public testing::Test {
protected:
  StoredBaseline() { project.record(two_boxes); }

  void overwrite(std::size_t offset, const std::string& bytes) const {
    write_file(project.folder.baseline_file(),
               read_file(project.folder.baseline_file()).replace(offset, bytes.size(), bytes));
  }

  Project project;
};

TEST_F(StoredBaseline, IsNeverChangedByARun) {
  const std::string before = read_file(project.folder.baseline_file());
  EXPECT_FALSE(
      project.run([](FakeGui& gui) { gui.window("Other").check("Left"); }).findings.empty());
  EXPECT_TRUE(read_file(project.folder.baseline_file()) == before);
}

TEST_F(StoredBaseline, IsRefusedByNameIfItsFormatIsNewer) {
  overwrite(63, "\x02");
  EXPECT_THAT([&] { project.run(two_boxes); },
              ThrowsMessage<ToolError>(AllOf(HasSubstr("baseline.db"), HasSubstr("newer"))));
}

TEST_F(StoredBaseline, IsRefusedByNameIfItIsDamaged) {
  const std::string whole = read_file(project.folder.baseline_file());
  for (const std::string& damaged :
       {std::string(), std::string("not a database"), whole.substr(0, whole.size() / 2),
        whole.substr(0, 4096) + std::string(whole.size() - 4096, 'x')}) {
    write_file(project.folder.baseline_file(), damaged);
    EXPECT_THAT([&] { project.run(two_boxes); },
                ThrowsMessage<ToolError>(HasSubstr("baseline.db is damaged")));
  }
}

TEST_F(StoredBaseline, HasOneUserAtATime) {
  project.folder.claim();
  EXPECT_THAT([&] { Folder(project.scratch.path).claim(); },
              ThrowsMessage<ToolError>(HasSubstr("another guidart")));
}

/// Like Ctrl-C at a given launch.
FakeApp interrupted_at(int& launches_left) {
  return [&launches_left](FakeGui& gui) {
    if (launches_left-- == 0) {
      throw ToolError(ExitStatus::interrupted, "interrupted");
    }
    two_boxes(gui);
  };
}

TEST_F(StoredBaseline, OutlivesAnInterruptedRecordingWhichThenResumes) {
  const std::size_t all_launches = project.launches;
  const std::string before = read_file(project.folder.baseline_file());
  int launches_left = static_cast<int>(all_launches) - 2;
  EXPECT_THROW(project.record(interrupted_at(launches_left)), ToolError);
  EXPECT_TRUE(read_file(project.folder.baseline_file()) == before);
  project.record(two_boxes);
  EXPECT_LT(project.launches, 8U);
  EXPECT_EQ(project.run(two_boxes).count(Verdict::passed), 10U);
}

TEST_F(StoredBaseline, AnInterruptedRunResumes) {
  int launches_left = 8;
  EXPECT_THROW(project.run(interrupted_at(launches_left)), ToolError);
  EXPECT_EQ(project.report().count(Verdict::not_run), 3U);
  EXPECT_EQ(project.run(two_boxes).count(Verdict::passed), 10U);
  EXPECT_EQ(project.launches, 1U + 3);
}

} // namespace
} // namespace guidart
