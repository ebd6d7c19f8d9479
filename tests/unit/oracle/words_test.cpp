#include "guidart/oracle/build_stamps.h"
#include "guidart/oracle/masks.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace guidart {
namespace {

RC_GTEST_PROP(WordDiff, TurnsOneTextIntoTheOther, ()) {
  const auto texts = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab1 :.\n")));
  const std::string from = *texts;
  const std::string to = *texts;
  std::string edited = from;
  const std::vector<Hunk> hunks = word_diff(from, to);
  for (auto hunk = hunks.rbegin(); hunk != hunks.rend(); ++hunk) {
    edited.replace(hunk->from.begin, hunk->from.end - hunk->from.begin, hunk->to.of(to));
  }
  RC_ASSERT(edited == to);
  RC_ASSERT(word_diff(from, from).empty());
}

class Masking : public testing::Test {
protected:
  void learn(const std::string& one, const std::string& other, Key after = 0) {
    masks.learn({.owner = {1}, .property = "text", .after = after, .sample = one}, other,
                std::vector{after});
  }
  bool differs(const std::string& expected, const std::string& actual,
               const std::vector<Key>& events = {}) const {
    return !unmasked_hunks(expected, actual, masks.gaps({1}, "text", expected, events)).empty();
  }

  Masks masks;
};

TEST_F(Masking, MasksTheTimeAndNotTheCount) {
  learn("Saved 3 files at 10:42:07", "Saved 3 files at 10:42:09");
  EXPECT_EQ(masks.all().at(0).pattern(), "Saved 3 files at …");
  EXPECT_FALSE(differs("Saved 3 files at 10:42:07", "Saved 3 files at 23:05:51"));
  EXPECT_TRUE(differs("Saved 3 files at 10:42:07", "Saved 4 files at 23:05:51"));
  EXPECT_TRUE(differs("Saved 3 files at 10:42:07", "Saved 3 files at "));
  EXPECT_TRUE(differs("Saved 3 files at 10:42:07", "Saved 3 files at 23:05:51 with errors"));
}

TEST_F(Masking, AWhollyRandomValueDoesNotMaskOtherValuesOfItsWidget) {
  learn("8f14e45f", "c9f0f895");
  EXPECT_FALSE(differs("45c48cce", "d3d94468"));
  EXPECT_TRUE(differs("Ready", "Failed"));
  EXPECT_TRUE(differs("3", "4"));
}

TEST_F(Masking, ARandomPasswordIsMaskedWhole) {
  learn("a7;k*2Pq", "Z9#x@41b");
  learn("4$r!T8+m", "q0%%w3^e");
  learn("k1(9=j5]", "u~6&y2?c");
  EXPECT_FALSE(differs("p3@l*8&s", "3xYz77Qa"));
}

TEST_F(Masking, NothingIsMaskedBeforeTheNoisyEvent) {
  learn("3", "5", 42);
  EXPECT_FALSE(differs("3", "6", {7, 42}));
  EXPECT_TRUE(differs("3", "6", {7}));
}

bool is_stamp(const std::string& title, const std::string& property, const std::string& from,
              const std::string& to) {
  const Widget window{.role = "dialog", .properties = {{"title", title}}};
  return std::ranges::all_of(word_diff(from, to), [&](const Hunk& hunk) {
    return is_build_stamp({.property = property, .expected = from, .actual = to}, hunk, window);
  });
}

TEST(BuildStamps, AreVersionsHashesAndTimesInTitlesAndAboutBoxes) {
  EXPECT_TRUE(is_stamp("Editor", "title", "Editor 1.2.3", "Editor 1.3.0-rc1"));
  EXPECT_TRUE(is_stamp("About", "text", "Commit 5e0d41c, build 512", "Commit 9f3c2ab, build 513"));
  EXPECT_TRUE(
      is_stamp("About", "text", "Built Dec 31 2025 23:59:01", "Built Jan  1 2026 00:10:00"));
  EXPECT_TRUE(is_stamp("About", "text", "Built 2025-12-31 23:59", "Built 2026-01-01 00:10"));
}

TEST(BuildStamps, AreNothingElse) {
  EXPECT_FALSE(is_stamp("Prices", "text", "1.20", "1.30"));
  EXPECT_FALSE(is_stamp("Editor", "title", "3 files", "4 files"));
  EXPECT_FALSE(is_stamp("About", "text", "Version 1.2.3", "Version unknown"));
  EXPECT_FALSE(is_stamp("About", "text", "Free software 1.2", "Paid software 1.3"));
}

} // namespace
} // namespace guidart
