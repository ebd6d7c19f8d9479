#include "embedded/map.mustache.h"
#include "guidart/model/text.h"
#include "guidart/report/board/site.h"

#include <fmt/core.h>

namespace guidart {
namespace {

constexpr std::size_t most_groups = 60;
// In pixels. The template has the boxes' size.
constexpr int column_width = 230;
constexpr int box_width = 190;
constexpr int row_height = 34;

const char* sign_of(Verdict verdict) {
  return verdict == Verdict::passed    ? "✓"
         : verdict == Verdict::flaky   ? "~"
         : verdict == Verdict::not_run ? "·"
                                       : "✗";
}

object with_verdict(object content, Verdict verdict) {
  content["tone"] = tone_of(verdict);
  content["sign"] = sign_of(verdict);
  return content;
}

/// An event is bad where a finding shows, and good if any test that has it has passed.
std::map<Key, Verdict> verdicts_of_events(const RunResult& result) {
  std::map<Key, Verdict> verdicts;
  const auto note = [&](Key event, Verdict verdict) {
    Verdict& known = verdicts.try_emplace(event, Verdict::not_run).first->second;
    known = worse(known, verdict);
  };
  for (const TestResult& test : result.tests) {
    for (const Key event : test.verdict == Verdict::passed || test.verdict == Verdict::flaky
                               ? test.test.events
                               : std::vector<Key>{}) {
      note(event, test.test.events.size() == 1 ? test.verdict : Verdict::passed);
    }
  }
  for (const Event& event : result.model.events()) {
    for (const Finding& finding : result.findings) {
      if (!finding.events.empty() && finding.events.back() == event.name) {
        note(event.id, finding.kind);
      }
    }
  }
  // What leads to an event that ran has run too.
  for (auto event = result.model.events().rbegin(); event != result.model.events().rend();
       ++event) {
    for (const Key step : verdicts.contains(event->id) ? event->via : std::vector<Key>{}) {
      note(step, Verdict::passed);
    }
  }
  return verdicts;
}

struct Box {
  Key window = 0;
  /// The position of the box whose window opens this one, or its own.
  std::size_t opener = 0;
  int column = 0;
  int row = 0;
  Verdict verdict = Verdict::not_run;
  list events;
};

std::vector<Box> boxes_of(const RunResult& result) {
  const GuiModel& model = result.model;
  const std::map<Key, Verdict> verdicts = verdicts_of_events(result);
  std::vector<Box> boxes;
  std::map<int, int> rows;
  const auto position_of = [&](Key window) {
    return static_cast<std::size_t>(std::ranges::find(boxes, window, &Box::window) - boxes.begin());
  };
  for (const Event& event : model.events()) {
    if (event.kind == EventKind::opens_menu || event.is_setup()) {
      continue;
    }
    const std::size_t own = position_of(event.window);
    if (own == boxes.size()) {
      const std::size_t opener =
          event.via.empty() ? own : position_of(model.at(event.via.back()).window);
      const int column = opener < own ? boxes[opener].column + 1 : 0;
      boxes.push_back({event.window, opener, column, rows[column]++});
    }
    const Verdict verdict = verdicts.contains(event.id) ? verdicts.at(event.id) : Verdict::not_run;
    boxes[own].verdict = worse(boxes[own].verdict, verdict);
    boxes[own].events.emplace_back(with_verdict({{"text", one_line(event.name, 120)}}, verdict));
  }
  // A window is bad too if a widget of it differs.
  for (const Finding& finding : result.findings) {
    const Placed* placed =
        finding.differences.empty() ? nullptr : model.catalog.find(finding.differences[0].key);
    if (placed != nullptr && position_of(placed->window) < boxes.size()) {
      boxes[position_of(placed->window)].verdict = finding.kind;
    }
  }
  return boxes;
}

list groups_of(const RunResult& result) {
  const GuiModel& model = result.model;
  const auto group_of = [&](Key id) {
    return model.at(id).menus.empty() ? model.at(id).window : model.at(id).menus.front();
  };
  std::map<std::pair<Key, Key>, std::map<Verdict, std::size_t>> cells;
  std::set<Key> used;
  for (const TestResult& test : result.tests) {
    if (const std::vector<Key>& events = test.test.events; events.size() == 2) {
      ++cells[{group_of(events[0]), group_of(events[1])}][test.verdict];
      used.insert({group_of(events[0]), group_of(events[1])});
    }
  }
  std::vector<Key> groups;
  for (const Event& event : model.events()) {
    if (groups.size() < most_groups && used.erase(group_of(event.id)) > 0) {
      groups.push_back(group_of(event.id));
    }
  }
  const auto cell_data = [&](Key from, Key to) {
    Verdict worst = Verdict::not_run;
    std::vector<std::string> counts;
    for (const auto& [verdict, count] : cells[{from, to}]) {
      worst = worse(worst, verdict);
      counts.push_back(fmt::format("{} {}", count, name_of(verdict)));
    }
    return counts.empty() ? object{{"tone", ""}, {"sign", ""}, {"text", ""}}
                          : with_verdict({{"text", join(counts, ", ")}}, worst);
  };
  std::size_t number = 0;
  return list_of(groups, [&](Key from) {
    return object{{"number", std::to_string(++number)},
                  {"name", one_line(model.catalog.path_of(from), 40)},
                  {"cells", list_of(groups, [&](Key to) { return cell_data(from, to); })}};
  });
}

} // namespace

void write_map(const Site& site) {
  const std::vector<Box> boxes = boxes_of(site.result);
  list windows;
  list edges;
  int columns = 0;
  int rows = 0;
  for (const Box& box : boxes) {
    const int x = box.column * column_width + 2;
    const int y = box.row * row_height + 2;
    const std::string name = site.result.model.catalog.path_of(box.window);
    if (box.column > 0) {
      const int from_x = x - column_width + box_width;
      const int from_y = boxes[box.opener].row * row_height + 15;
      edges.emplace_back(object{{"path", fmt::format("M{0} {1}C{2} {1} {2} {3} {4} {3}", from_x,
                                                     from_y, from_x + 20, y + 13, x)}});
    }
    windows.emplace_back(with_verdict({{"number", std::to_string(windows.size())},
                                       {"x", std::to_string(x)},
                                       {"y", std::to_string(y)},
                                       {"name", one_line(name, 200)},
                                       {"short_name", one_line(name, 20)},
                                       {"is_bad", std::string_view(tone_of(box.verdict)) == "bad"},
                                       {"count", counted(box.events.size(), "event")},
                                       {"events", box.events}},
                                      box.verdict));
    columns = std::max(columns, box.column + 1);
    rows = std::max(rows, box.row + 1);
  }
  const list groups = groups_of(site.result);
  site.write("map.html", "Map", embedded::map_mustache,
             {{"width", std::to_string(columns * column_width)},
              {"height", std::to_string(rows * row_height)},
              {"windows", windows},
              {"edges", edges},
              {"has_groups", !groups.empty()},
              {"groups", groups}});
}

} // namespace guidart
