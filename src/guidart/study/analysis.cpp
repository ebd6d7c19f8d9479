#include "guidart/study/analysis.h"

#include <numeric>
#include <span>

namespace guidart {
namespace {

constexpr std::array<std::size_t, 4> suite_sizes{100, 500, 1000, 2000};
constexpr std::size_t suites_of_a_size = 200;
constexpr std::size_t disjoint_suites = 10;
constexpr double share_to_keep = 0.95;
// Cheapest first, for a driver whose oracles cannot be timed.
constexpr std::array<std::size_t, oracle_levels> levels_by_cost{0, 1, 4, 2, 3};

/// `tests` are positions in the pool.
ByOracle found_by(const Study& study, std::span<const std::size_t> tests) {
  ByOracle found{};
  for (const FaultResult& fault : study.faults) {
    Cell seen = 0;
    for (const std::size_t test : fault.is_found() ? tests : tests.first(0)) {
      seen |= fault.cells[test];
    }
    for (std::size_t level = 0; level < oracle_levels; ++level) {
      found[level] += (seen & bit_of_level(level)) != 0 ? 1 : 0;
    }
  }
  return found;
}

/// The first `count` of a shuffled pool. Hashes stand for chance, as they do for the faults.
std::vector<std::size_t> random_suite(const Study& study, std::size_t count, std::size_t number) {
  std::vector<std::size_t> tests(study.ground.pool.size());
  std::iota(tests.begin(), tests.end(), std::size_t{0});
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(tests[i], tests[i + key_of(study.seed, count, number, i) % (tests.size() - i)]);
  }
  tests.resize(count);
  return tests;
}

using Samples = std::vector<std::vector<double>>;

void add_to(Samples& by_oracle, const ByOracle& found) {
  by_oracle.resize(oracle_levels);
  for (std::size_t level = 0; level < oracle_levels; ++level) {
    by_oracle[level].push_back(static_cast<double>(found[level]));
  }
}

void count_faults(const Study& study, Analysis& analysis) {
  std::vector<Analysis::Class> classes;
  classes.reserve(study.opportunities.size());
  for (const std::size_t opportunities : study.opportunities) {
    classes.push_back({static_cast<FaultClass>(classes.size()), opportunities});
  }
  std::size_t noticeable = 0;
  bool are_all_checked = true;
  for (const FaultResult& fault : study.faults) {
    Analysis::Class& own = classes.at(static_cast<std::size_t>(fault.kind));
    ++(fault.discarded.empty() ? own.seeded : own.discarded);
    own.found += fault.is_found() ? 1 : 0;
    if (fault.has_failed() || fault.shows()) {
      ++noticeable;
      analysis.noticeable_found += fault.is_found() ? 1 : 0;
      analysis.rearranging += fault.screen == FaultResult::Screen::rearranged ? 1 : 0;
    } else if (fault.discarded.empty() && fault.screen == FaultResult::Screen::unchecked) {
      are_all_checked = false;
    }
  }
  analysis.noticeable = are_all_checked ? std::optional(noticeable) : std::nullopt;
  for (const Analysis::Class& own : classes) {
    analysis.seeded += own.seeded;
    analysis.discarded += own.discarded;
    analysis.found += own.found;
    if (own.opportunities > 0) {
      analysis.classes.push_back(own);
    }
  }
}

std::optional<Anova> effect_of_oracle(const Study& study) {
  const std::vector<std::size_t> all = random_suite(study, study.ground.pool.size(), 0);
  const std::size_t size = all.size() / disjoint_suites;
  Samples samples;
  for (std::size_t suite = 0; suite < disjoint_suites; ++suite) {
    add_to(samples, found_by(study, std::span(all).subspan(suite * size, size)));
  }
  return analyse_variance(samples);
}

Analysis::Size suites_of_size(const Study& study, std::size_t size) {
  Samples samples;
  for (std::size_t suite = 0; suite < suites_of_a_size; ++suite) {
    add_to(samples, found_by(study, random_suite(study, size, suite)));
  }
  Analysis::Size result{size};
  std::ranges::transform(samples, result.found.begin(), box_of);
  return result;
}

std::optional<Analysis::Choice> cheapest_choice(const Study& study, const Analysis& analysis) {
  std::vector<Analysis::Choice> choices;
  for (const std::size_t level : levels_by_cost) {
    for (const Analysis::Size& size : analysis.sizes) {
      choices.push_back({size.tests, level, size.found[level].median});
    }
    choices.push_back(
        {study.ground.pool.size(), level, static_cast<double>(analysis.by_oracle[level])});
  }
  std::erase_if(choices, [&](const Analysis::Choice& choice) {
    return choice.median < share_to_keep * static_cast<double>(analysis.found);
  });
  const OracleCosts& costs = study.ground.costs;
  const auto cost = [&](const Analysis::Choice& choice) {
    return static_cast<double>(choice.tests) *
           (costs.tests > 0
                ? costs.bare_seconds + costs.comparing_seconds[choice.level][choice.level]
                : 1);
  };
  return choices.empty() || analysis.found == 0
             ? std::nullopt
             : std::optional(*std::ranges::min_element(choices, {}, cost));
}

} // namespace

Analysis analyse(const Study& study) {
  const std::vector<PoolTest>& pool = study.ground.pool;
  Analysis analysis;
  count_faults(study, analysis);
  analysis.by_oracle = found_by(study, random_suite(study, pool.size(), 0));
  std::map<std::size_t, std::vector<std::size_t>> by_length;
  for (std::size_t i = 0; i < pool.size(); ++i) {
    by_length[pool[i].length].push_back(i);
  }
  for (const auto& [length, tests] : by_length) {
    analysis.by_length[length] = {tests.size(), found_by(study, tests)};
  }
  analysis.anova = effect_of_oracle(study);
  for (const std::size_t size : suite_sizes) {
    if (size < pool.size()) {
      analysis.sizes.push_back(suites_of_size(study, size));
    }
  }
  analysis.cheapest = cheapest_choice(study, analysis);
  return analysis;
}

} // namespace guidart
