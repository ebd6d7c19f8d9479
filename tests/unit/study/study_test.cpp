#include "guidart/study/drawing.h"
#include "guidart/study/study_reports.h"

#include <cmath>
#include <gmock/gmock.h>

namespace guidart {
namespace {

std::array<double, 5> numbers_of(const Box& box) {
  return {box.least, box.lower_quartile, box.median, box.upper_quartile, box.most};
}

// The expected values are those of Python's statistics.quantiles(method="inclusive").
TEST(Statistics, QuartilesLieBetweenValues) {
  EXPECT_THAT(numbers_of(box_of({7, 15, 36, 39, 40, 41})),
              testing::ElementsAre(7, 20.25, 37.5, 39.75, 41));
  EXPECT_THAT(numbers_of(box_of({49, 6, 47, 15, 43, 7, 42, 36, 41, 39, 40})),
              testing::ElementsAre(6, 25.5, 40, 42.5, 49));
  EXPECT_THAT(numbers_of(box_of({3})), testing::Each(3));
}

// With 2 degrees of freedom between the groups, p is x^(d/2) for x = d / (d + 2F). With 4 it is
// x^(d/2) (1 + (1 - x) d/2) for x = d / (d + 4F).
TEST(Statistics, AnovaAgreesWithTheClosedForms) {
  // The means are 5, 9 and 10. The squares sum to 84 between the groups, and to 68 within.
  const Anova three =
      analyse_variance({{6, 8, 4, 5, 3, 4}, {8, 12, 9, 11, 6, 8}, {13, 9, 11, 8, 7, 12}}).value();
  EXPECT_EQ(std::pair(three.between, three.within), std::pair(2UL, 15UL));
  EXPECT_NEAR(three.f, (84.0 / 2) / (68.0 / 15), 1e-12);
  EXPECT_NEAR(three.p, std::pow(68.0 / 152, 7.5), 1e-12);

  // Groups of unequal size, with the means 2, 3, 5, 5 and 10. The squares within sum to 8.
  const Anova five = analyse_variance({{1, 2, 3}, {2, 4}, {4, 6}, {5, 5, 5}, {9, 11}}).value();
  const double mean = 57.0 / 12;
  const double between = 3 * 4 + 2 * 9 + 5 * 25 + 2 * 100 - 12 * mean * mean;
  const double x = 8 / (8 + between);
  EXPECT_NEAR(five.f, (between / 4) / (8.0 / 7), 1e-12);
  EXPECT_NEAR(five.p, std::pow(x, 3.5) * (1 + (1 - x) * 3.5), 1e-12);

  EXPECT_FALSE(analyse_variance({{1, 1}, {2, 2}}));
}

TEST(Drawing, SharesFollowTheOpportunities) {
  EXPECT_THAT(apportion({485, 10, 0, 505}, 200), testing::ElementsAre(97, 2, 0, 101));
  EXPECT_THAT(apportion({5, 3, 2}, 4), testing::ElementsAre(2, 1, 1));
  EXPECT_THAT(apportion({2, 1}, 10), testing::ElementsAre(2, 1));
}

TEST(Drawing, TheSeedDecidesAndNothingIsDrawnTwice) {
  std::vector<Opportunity> all(400);
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i] = {i % 4 == 0 ? FaultClass::bit : FaultClass::string, "a.c", i, i + 1, {"x", "y"}};
  }
  const auto places = [&](std::uint64_t seed) {
    std::vector<std::size_t> begins;
    std::size_t bits = 0;
    for (const std::vector<Opportunity>& tries : draw_faults(all, 20, seed)) {
      bits += tries[0].kind == FaultClass::bit ? 1 : 0;
      EXPECT_THAT(tries, testing::Each(testing::Field(&Opportunity::kind, tries[0].kind)));
      std::ranges::transform(tries, std::back_inserter(begins), &Opportunity::begin);
    }
    EXPECT_EQ(bits, 5);
    return begins;
  };
  const std::vector<std::size_t> first = places(1);
  EXPECT_EQ(std::set(first.begin(), first.end()).size(), first.size());
  EXPECT_NE(places(2), first);
  std::ranges::reverse(all);
  EXPECT_EQ(places(1), first);
}

TEST(Drawing, AFaultIsAUnifiedDiff) {
  const Fault fault = seed_fault({FaultClass::relational, "a.c", 9, 10, {">="}}, "one\r\nif (< 2)");
  EXPECT_EQ(fault.place, "a.c:2");
  EXPECT_EQ(fault.files.at("a.c"), "one\r\nif (>= 2)");
  EXPECT_EQ(fault.diff, "--- a/a.c\n+++ b/a.c\n@@ -1,2 +1,2 @@\n one\r\n"
                        "-if (< 2)\n\\ No newline at end of file\n"
                        "+if (>= 2)\n\\ No newline at end of file\n");
}

/// 1,000 tests. Every second finds one fault with any oracle, one in ten finds another with L4
/// alone, and a third fault survives.
Study known_study() {
  Study study{.opportunities = std::vector<std::size_t>(fault_class_names.size(), 1)};
  study.faults = {{.id = 1, .worst = Verdict::crashed},
                  {.id = 2, .worst = Verdict::changed},
                  {.id = 3, .place = "=cmd|\"x\""},
                  {.id = 4, .discarded = "it does not compile"}};
  for (std::size_t i = 0; i < 1000; ++i) {
    study.ground.pool.push_back({i, i < 5 ? 1U : 2U, "click \"A\",\nB"});
    study.faults[0].cells.push_back(i % 2 == 0 ? has_run | any_oracle : 0);
    study.faults[1].cells.push_back(i % 10 == 9 ? has_run | bit_of_level(3) : has_run);
    study.faults[2].cells.push_back(has_run);
  }
  return study;
}

TEST(Analysis, CountsByOracleLengthAndSize) {
  const Analysis analysis = analyse(known_study());
  EXPECT_EQ(std::tuple(analysis.seeded, analysis.found, analysis.discarded),
            std::tuple(3UL, 2UL, 1UL));
  EXPECT_THAT(analysis.by_oracle, testing::ElementsAre(1, 1, 1, 2, 1));
  EXPECT_THAT(analysis.by_length.at(1).found, testing::Each(1));
  ASSERT_EQ(analysis.sizes.size(), 2);
  EXPECT_EQ(analysis.sizes[0].found[3].median, 2);
  EXPECT_EQ(analysis.sizes[0].found[0].most, 1);
  EXPECT_EQ(std::pair(analysis.cheapest->tests, analysis.cheapest->level), std::pair(100UL, 3UL));
  EXPECT_FALSE(analysis.noticeable);
}

TEST(Analysis, TextStaysTextInASpreadsheet) {
  const Study study = known_study();
  EXPECT_THAT(faults_csv(study), testing::HasSubstr(R"(,"'=cmd|""x""","survived",1000,0,0,0,0,0)"));
  EXPECT_THAT(matrix_csv(study),
              testing::HasSubstr(R"(,1,"click ""A"",\nB",L1 L2 L3 L4 L5,none,none)"));
}

} // namespace
} // namespace guidart
