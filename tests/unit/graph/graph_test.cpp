#include "guidart/generate/suite.h"
#include "guidart/graph/event_graphs.h"
#include "guidart/model/error.h"
#include "guidart/rip/navigator.h"
#include "support/project.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace guidart {
namespace {

using testing::ElementsAre;

/// The example of section 4 of Memon and Xie's "Studying the Fault-Detection Effectiveness of GUI
/// Test Cases for Rapidly Evolving Software".
void notepad(FakeGui& gui) {
  Part& main = gui.window("Notepad");
  Part& replace = gui.dialog("Replace", false);
  Part& bar = main.add("menu bar", "");
  Part& file = bar.menu("File");
  file.item("New");
  file.item("Exit", [&] { gui.quit(); });
  Part& edit = bar.menu("Edit");
  for (const char* label : {"Undo", "Delete", "Find Next", "Date/Time"}) {
    edit.item(label);
  }
  edit.item("Replace", [&] { replace.show(); });
  bar.menu("Format").add("check menu item", "Word Wrap").set("checked", "false");
  bar.menu("View").item("Status Bar");
  Part& about = gui.dialog("About");
  about.button("OK", [&] { about.hide(); });
  bar.menu("Help").item("About", [&] { about.show(); });
  main.field("Editbox 0");
  replace.field("Editbox 1");
  replace.check("Match case");
  replace.button("Find Next");
  replace.button("Replace");
  replace.button("Cancel", [&] { replace.hide(); });
}

class Notepad : public testing::Test {
protected:
  std::size_t at(const std::string& name) const {
    return model.position_of(event_named(model, name).id);
  }
  bool follows(const std::string& first, const std::string& next) const {
    return flow.has_edge(at(first), at(next));
  }
  bool interacts(const std::string& first, const std::string& next) const {
    return interactions.has_edge(at(first), at(next));
  }

  GuiModel model = Project().rip(notepad);
  Graph flow = event_flow_graph(model);
  Graph interactions = event_interaction_graph(model, flow);
};

TEST_F(Notepad, TheEventFlowGraphHasThePapersEdges) {
  EXPECT_TRUE(follows("click Replace > Find Next", "click Replace > Cancel"));
  EXPECT_TRUE(follows("click Replace > Match case", "click Replace > Match case"));
  EXPECT_TRUE(follows("click Edit", "click Edit > Undo"));
  EXPECT_TRUE(follows("click File > New", "click Edit"));
  EXPECT_FALSE(follows("click Replace > Cancel", "click Replace > Replace"));
  EXPECT_FALSE(follows("click File > New", "click Edit > Undo"));
}

TEST_F(Notepad, ThePapersPairsInteract) {
  EXPECT_TRUE(interacts("click File > New", "click Edit > Date/Time"));
  EXPECT_TRUE(interacts("click Replace > Find Next", "click Format > Word Wrap"));
  EXPECT_TRUE(
      interacts("type \"Test 42\" into Editbox 0", "type \"Test 42\" into Replace > Editbox 1"));
  EXPECT_TRUE(interacts("click Edit > Delete", "click Replace > Cancel"));
  EXPECT_TRUE(interacts("click Replace > Match case", "click Replace > Match case"));
  EXPECT_TRUE(interacts("click Replace > Replace", "click Replace > Cancel"));
}

// The paper's prose denies it, but Edit; Replace... is a path with no system interaction on it.
TEST_F(Notepad, CancelInteractsWithReplaceByTheDefinition) {
  EXPECT_TRUE(interacts("click Replace > Cancel", "click Replace > Replace"));
}

TEST_F(Notepad, AModalWindowConfinesAndExitEndsAll) {
  EXPECT_TRUE(follows("click Help > About", "click About > OK"));
  EXPECT_FALSE(follows("click Help > About", "click File"));
  EXPECT_TRUE(follows("click Edit > Replace", "click File"));
  EXPECT_EQ(flow.successors[at("click File > Exit")].count(), 0U);
  EXPECT_FALSE(interactions.vertices.contains(at("click Edit > Replace")));
}

TEST_F(Notepad, NewUndoExpandsToFileNewEditUndo) {
  const std::vector events{event_named(model, "click File > New").id,
                           event_named(model, "click Edit > Undo").id};
  EXPECT_THAT(model.names_of(expand(model, flow, events)),
              ElementsAre("click File", "click File > New", "click Edit", "click Edit > Undo"));
  FakeDriver driver(notepad);
  EXPECT_TRUE(travel(driver, model, events).complete);
  EXPECT_THAT(driver.inputs, ElementsAre("File", "New", "Edit", "Undo"));
}

TEST_F(Notepad, TheSuiteIsShortestFirstAndTheSameForOneSeed) {
  SuiteSize size{.sequences = {{1, all_tests}, {2, 40}, {4, 10}}, .windows = 5, .seed = 7};
  const std::vector<TestCase> suite = generate_suite(model, size);
  Count planned = 0;
  for (const SuitePart& part : plan_suite(model, size)) {
    planned += part.chosen;
  }
  EXPECT_EQ(suite.size(), planned);
  EXPECT_EQ(suite.size(), 1 + model.forms.size() + 2 + interactions.vertices.count() + 5 + 40 + 10);
  EXPECT_TRUE(std::ranges::is_sorted(
      suite, {}, [&](const TestCase& test) { return model.rank_of(test.events); }));
  EXPECT_EQ(generate_suite(model, size), suite);
  size.seed = 8;
  EXPECT_NE(generate_suite(model, size), suite);
}

TEST_F(Notepad, AHugeSuiteIsCountedButRefused) {
  const SuiteSize size{.sequences = {{8, all_tests}}};
  EXPECT_TRUE(plan_suite(model, size).back().existing > 100'000'000);
  EXPECT_THROW(generate_suite(model, size), ToolError);
}

TEST_F(Notepad, CoverageCountsTheSequencesInsideATest) {
  const Key fresh = event_named(model, "click File > New").id;
  const Key undo = event_named(model, "click Edit > Undo").id;
  const GuiCoverage coverage = measure_coverage(model, {{{fresh, undo, fresh}}});
  EXPECT_EQ(coverage.events.covered, 4U);
  EXPECT_EQ(coverage.interactions.covered, 2U);
  EXPECT_EQ(coverage.interactions.total, interactions.edge_count());
  EXPECT_EQ(coverage.sequences.at(2).covered, 1U);
  const GuiCoverage whole = measure_coverage(model, generate_suite(model, {}));
  EXPECT_EQ(whole.events.covered, model.events().size());
  EXPECT_EQ(whole.interactions.covered, interactions.edge_count());
}

Graph arbitrary_graph(std::size_t size) {
  Graph graph(size);
  const int density = *rc::gen::inRange(1, 60);
  for (std::size_t from = 0; from < size; ++from) {
    graph.vertices.insert(from);
    for (std::size_t to = 0; to < size; ++to) {
      if (*rc::gen::resize(100, rc::gen::inRange(0, 100)) < density) {
        graph.successors[from].insert(to);
      }
    }
  }
  return graph;
}

/// Tries every simple path, straight from the definition.
bool has_structural_path(const GuiModel& model, const Graph& flow, std::size_t from, std::size_t to,
                         std::vector<bool>& on_path) {
  bool found = flow.has_edge(from, to);
  for (std::size_t next = 0; next < flow.size() && !found; ++next) {
    if (flow.has_edge(from, next) && !model.events()[next].is_system_interaction() &&
        !on_path[next]) {
      on_path[next] = true;
      found = has_structural_path(model, flow, next, to, on_path);
      on_path[next] = false;
    }
  }
  return found;
}

RC_GTEST_PROP(InteractionGraph, MatchesItsDefinition, ()) {
  const auto size = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, 11));
  GuiModel model;
  for (std::size_t i = 0; i < size; ++i) {
    model.add({.id = i + 1,
               .kind = static_cast<EventKind>(*rc::gen::resize(100, rc::gen::inRange(0, 5)))});
  }
  const Graph flow = arbitrary_graph(size);
  const Graph interactions = event_interaction_graph(model, flow);
  std::vector<bool> on_path(size);
  for (std::size_t from = 0; from < size; ++from) {
    for (std::size_t to = 0; to < size; ++to) {
      const bool both = model.events()[from].is_system_interaction() &&
                        model.events()[to].is_system_interaction();
      RC_ASSERT(interactions.has_edge(from, to) ==
                (both && has_structural_path(model, flow, from, to, on_path)));
    }
  }
}

RC_GTEST_PROP(Walks, AreCountedAndNumberedAsIfListed, ()) {
  const Graph graph = arbitrary_graph(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, 7)));
  std::vector<std::vector<std::size_t>> listed{{}};
  for (std::size_t length = 1; length <= 4; ++length) {
    std::vector<std::vector<std::size_t>> longer;
    for (const auto& walk : listed) {
      for (std::size_t next = 0; next < graph.size(); ++next) {
        if (walk.empty() || graph.has_edge(walk.back(), next)) {
          longer.emplace_back(walk).push_back(next);
        }
      }
    }
    listed = longer;
    const Walks walks(graph, length);
    RC_ASSERT(static_cast<std::size_t>(walks.count()) == listed.size());
    for (std::size_t rank = 0; rank < listed.size(); ++rank) {
      RC_ASSERT(walks.at(rank) == listed[rank]);
    }
  }
}

} // namespace
} // namespace guidart
