#include "guidart/report/model_export.h"

#include "guidart/graph/event_graphs.h"
#include "guidart/model/test_case.h"
#include "guidart/model/text.h"
#include "guidart/os/process.h"
#include "guidart/report/json_text.h"

#include <fmt/core.h>

namespace guidart {
namespace {

constexpr std::size_t most_lines_in_a_box = 25;
constexpr const char* drawing_style =
    "  graph [rankdir=LR];\n  node [shape=box, fontname=sans, fontsize=10];\n  edge [color=gray50, "
    "fontname=sans, fontsize=9];\n";

const char* name_of(EventKind kind) {
  constexpr std::array names{"system interaction", "opens a menu", "opens a modal window",
                             "opens a modeless window", "closes a window"};
  return names.at(static_cast<std::size_t>(kind));
}

/// Graphviz reads backslashes and entities in a quoted label.
std::string escaped(const std::string& text) {
  return replaced(replaced(replaced(one_line(text, 100), "\\", "\\\\"), "\"", "\\\""), "&",
                  "&amp;");
}

Json model_json(const GuiModel& model, const Graph& flow) {
  Json widgets = Json::array();
  for (const Placed& placed : model.catalog.widgets()) {
    widgets.push_back({{"key", to_hex(placed.key)},
                       {"parent", placed.parent != 0 ? Json(to_hex(placed.parent)) : Json()},
                       {"path", model.catalog.path_of(placed.key)},
                       {"role", placed.widget->role},
                       {"type", placed.widget->type},
                       {"id", placed.widget->id},
                       {"properties", placed.widget->properties}});
  }
  Json events = Json::array();
  for (const Event& event : model.events()) {
    events.push_back({{"name", event.name},
                      {"kind", name_of(event.kind)},
                      {"widget", to_hex(event.widget)},
                      {"test", test_label(TestCase{{event.id}}.id())},
                      {"path", model.names_of(expand(model, flow, {event.id}))}});
  }
  Json unexplored = Json::array();
  for (const Unexplored& entry : model.unexplored) {
    unexplored.push_back({{"what", entry.what}, {"reason", entry.reason}});
  }
  return {{"widgets", widgets}, {"events", events}, {"unexplored", unexplored}};
}

Json graph_json(const GuiModel& model, const Graph& graph) {
  Json vertices = Json::array();
  graph.vertices.for_each([&](std::size_t vertex) {
    std::vector<std::size_t> next;
    graph.successors[vertex].for_each([&](std::size_t other) { next.push_back(other); });
    vertices.push_back({{"event", vertex}, {"name", model.events()[vertex].name}, {"next", next}});
  });
  return {{"vertices", vertices}, {"edges", graph.edge_count()}};
}

std::string model_dot(const GuiModel& model) {
  std::string text = std::string("digraph model {\n") + drawing_style;
  for (const Event& closing : model.events()) {
    if (closing.action == "close") {
      text += fmt::format("  w{} [label=\"{}\"];\n", closing.window,
                          escaped(model.catalog.path_of(closing.window)));
      if (!closing.via.empty()) {
        const Event& opener = model.at(closing.via.back());
        text += fmt::format("  w{} -> w{} [label=\"{}\"];\n", opener.window, closing.window,
                            escaped(opener.name));
      }
    }
  }
  return text + "}\n";
}

std::string graph_dot(const GuiModel& model, const Graph& graph) {
  std::string text = "digraph events {\n";
  graph.vertices.for_each([&](std::size_t vertex) {
    text += fmt::format("  {0} [label=\"{1}\"];\n  {0} -> {{", vertex,
                        escaped(model.events()[vertex].name));
    graph.successors[vertex].for_each([&](std::size_t next) { text += fmt::format(" {}", next); });
    text += " };\n";
  });
  return text + "}\n";
}

std::string overview_dot(const GuiModel& model, const Graph& graph, bool by_menu) {
  const auto box_of = [&](std::size_t vertex) {
    const Event& event = model.events()[vertex];
    return by_menu && !event.menus.empty() ? event.menus.back() : event.window;
  };
  std::map<Key, std::vector<std::string>> boxes;
  std::map<std::pair<Key, Key>, std::size_t> edges;
  graph.vertices.for_each([&](std::size_t vertex) {
    boxes[box_of(vertex)].push_back(escaped(model.events()[vertex].name));
    graph.successors[vertex].for_each(
        [&](std::size_t next) { ++edges[{box_of(vertex), box_of(next)}]; });
  });
  std::string text = std::string("digraph overview {\n") + drawing_style;
  for (auto& [box, lines] : boxes) {
    if (const std::size_t count = lines.size(); count > most_lines_in_a_box) {
      lines.resize(most_lines_in_a_box);
      lines.push_back(fmt::format("and {} more", count - most_lines_in_a_box));
    }
    text += fmt::format("  b{} [label=\"{}\\n\\n{}\\l\"];\n", box,
                        escaped(model.catalog.path_of(box)), join(lines, "\\l"));
  }
  for (const auto& [ends, count] : edges) {
    text += fmt::format("  b{} -> b{} [xlabel=\"{}\"];\n", ends.first, ends.second, count);
  }
  return text + "}\n";
}

std::string draw(const std::string& dot, const fs::path& picture) {
  const fs::path source = picture.string() + ".dot";
  write_file(source, dot);
  const Finished drawn =
      run_program({"dot", "-Tsvg", "-o" + picture.string(), fs::absolute(source)});
  fs::remove(source);
  return drawn.succeeded() ? ""
                           : "Graphviz did not draw the graphs: " + one_line(drawn.output, 200);
}

} // namespace

std::string export_model(const GuiModel& model, const fs::path& folder) {
  const Graph flow = event_flow_graph(model);
  const Graph interactions = event_interaction_graph(model, flow);
  write_file(folder / "model.json", to_text(model_json(model, flow)));
  write_file(folder / "model.dot", model_dot(model));
  std::string problem = draw(model_dot(model), folder / "model.svg");
  for (const auto& [name, graph] : {std::pair("efg", &flow), std::pair("eig", &interactions)}) {
    const fs::path stem = folder / name;
    write_file(stem.string() + ".json", to_text(graph_json(model, *graph), -1));
    write_file(stem.string() + ".dot", graph_dot(model, *graph));
    problem = problem.empty()
                  ? draw(overview_dot(model, *graph, graph == &flow), stem.string() + ".svg")
                  : problem;
  }
  return problem;
}

} // namespace guidart
