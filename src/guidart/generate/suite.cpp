#include "guidart/generate/suite.h"

#include "guidart/graph/event_graphs.h"
#include "guidart/graph/follow_ups.h"
#include "guidart/model/error.h"

#include <algorithm>
#include <fmt/core.h>
#include <set>
#include <span>

namespace guidart {
namespace {

/// The walks from which one part of the suite is chosen.
struct Source {
  SuitePart part;
  Walks walks;
  bool walks_interactions = false;
};

class Sources {
public:
  Sources(const GuiModel& model, const SuiteSize& size)
      : flow_(event_flow_graph(model)), interactions_(event_interaction_graph(model, flow_)),
        openings_(window_opening_graph(model, flow_)), openers_(flow_.size()),
        follow_ups_(follow_up_graph(model)) {
    for (std::size_t i = 0; i < flow_.size(); ++i) {
      if (model.events()[i].opens_window() && flow_.vertices.contains(i)) {
        openers_.vertices.insert(i);
      }
    }
    add("windows as they open", openers_, 1, all_tests);
    const std::size_t longest = size.sequences.empty() ? 0 : size.sequences.rbegin()->first;
    for (std::size_t length = 1; length <= std::max<std::size_t>(longest, 3); ++length) {
      const auto wanted = size.sequences.find(length);
      const std::size_t most = wanted != size.sequences.end() ? wanted->second : 0;
      add(fmt::format("sequences of length {}", length), interactions_, length, most);
      if (length == 1) {
        add("windows after one event", openings_, 2, size.windows);
      }
      if (length > 1 && Walks(follow_ups_, length).count() > 0) {
        add(length == 2 ? "inputs and follow-ups" : "keys on selected lines", follow_ups_, length,
            most);
      }
    }
  }
  Sources(const Sources&) = delete;
  Sources& operator=(const Sources&) = delete;
  ~Sources() = default;

  [[nodiscard]] const std::vector<Source>& all() const { return sources_; }

private:
  void add(std::string name, const Graph& graph, std::size_t length, std::size_t wanted) {
    Walks walks(graph, length);
    const Count chosen =
        wanted == all_tests ? walks.count() : std::min<Count>(walks.count(), wanted);
    sources_.push_back({{std::move(name), length, walks.count(), chosen},
                        std::move(walks),
                        &graph == &interactions_});
  }

  Graph flow_;
  Graph interactions_;
  Graph openings_;
  Graph openers_;
  Graph follow_ups_;
  std::vector<Source> sources_;
};

/// Floyd's sampling. Hashes stand in for the standard library's distributions, whose results differ
/// between implementations.
std::set<Count> choose_ranks(const SuitePart& part, std::uint64_t seed) {
  std::set<Count> ranks;
  for (Count last = part.existing - part.chosen; last < part.existing; ++last) {
    const Key high = key_of(seed, part.name, ranks.size());
    const Count random = Count{high} << 64U | mix(high, seed);
    if (!ranks.insert(random % (last + 1)).second) {
      ranks.insert(last);
    }
  }
  return ranks;
}

std::vector<TestCase> chosen_tests(const GuiModel& model, const Source& source,
                                   std::uint64_t seed) {
  std::vector<TestCase> tests;
  for (const Count rank : choose_ranks(source.part, seed)) {
    TestCase& test = tests.emplace_back();
    for (const std::size_t vertex : source.walks.at(rank)) {
      test.events.push_back(model.events()[vertex].id);
    }
  }
  return tests;
}

/// They are limited as the follow-ups are.
std::span<const std::vector<Key>> chosen_forms(const GuiModel& model, const SuiteSize& size) {
  const auto pairs = size.sequences.find(2);
  return std::span(model.forms)
      .first(pairs != size.sequences.end() ? std::min(pairs->second, model.forms.size()) : 0);
}

} // namespace

std::vector<SuitePart> plan_suite(const GuiModel& model, const SuiteSize& size) {
  std::vector<SuitePart> parts{{"start state", 0, 1, 1}};
  if (const std::size_t count = model.sequences.size(); count > 0) {
    parts.push_back({"set-ups and written tests", 0, count, count});
  }
  if (!model.forms.empty()) {
    parts.push_back(
        {"forms, filled in and sent", 0, model.forms.size(), chosen_forms(model, size).size()});
  }
  const Sources sources(model, size);
  for (const Source& source : sources.all()) {
    parts.push_back(source.part);
  }
  return parts;
}

GuiCoverage planned_coverage(const GuiModel& model, const SuiteSize& size) {
  constexpr std::size_t most_listed = 20'000;
  const Sources sources(model, size);
  std::vector<TestCase> listed;
  std::ranges::transform(model.sequences, std::back_inserter(listed),
                         [](const auto& events) { return TestCase{events}; });
  for (const Source& source : sources.all()) {
    if (source.part.chosen <= most_listed) {
      std::ranges::move(chosen_tests(model, source, size.seed), std::back_inserter(listed));
    }
  }
  GuiCoverage coverage = measure_coverage(model, listed);
  for (const Source& source : sources.all()) {
    if (const SuitePart& part = source.part; source.walks_interactions) {
      coverage.sequences.resize(std::max(coverage.sequences.size(), part.length));
      Share& share = coverage.sequences[part.length - 1];
      share = {std::max(share.covered, part.chosen), part.existing};
    }
  }
  coverage.interactions = coverage.sequences[1];
  return coverage;
}

std::vector<TestCase> generate_suite(const GuiModel& model, const SuiteSize& size) {
  const Sources sources(model, size);
  Count total = 1;
  for (const Source& source : sources.all()) {
    total += source.part.chosen;
  }
  if (total > largest_suite) {
    throw ToolError(
        ExitStatus::usage,
        fmt::format("the suite would have {} tests, and the limit is {}", total, largest_suite),
        "Choose fewer with --sample N, or under [suite] in guidart.toml.");
  }
  std::vector<std::tuple<std::size_t, Key, TestCase>> ordered{{0, 0, TestCase{}}};
  for (const std::vector<Key>& events : model.sequences) {
    ordered.emplace_back(0, ordered.size(), TestCase{events});
  }
  for (const std::vector<Key>& events : chosen_forms(model, size)) {
    ordered.emplace_back(1, ordered.size(), TestCase{events});
  }
  for (const Source& source : sources.all()) {
    for (TestCase& test : chosen_tests(model, source, size.seed)) {
      ordered.emplace_back(source.part.length, mix(test.id(), size.seed), std::move(test));
    }
  }
  std::ranges::sort(ordered, {},
                    [](const auto& entry) { return std::pair(get<0>(entry), get<1>(entry)); });
  std::vector<TestCase> suite;
  suite.reserve(ordered.size());
  for (auto& entry : ordered) {
    suite.push_back(std::move(get<2>(entry)));
  }
  return suite;
}

} // namespace guidart
