#include "guidart/model/text.h"
#include "guidart/report/json_text.h"
#include "guidart/study/study_reports.h"

#include <fmt/core.h>

namespace guidart {
namespace {

/// A spreadsheet takes a cell that begins with one of these signs for a formula.
std::string csv_text(const std::string& text) {
  const std::string line = one_line(text, 10'000);
  return (line.find_first_of("=+-@") == 0 ? "\"'" : "\"") + replaced(line, "\"", "\"\"") + "\"";
}

std::size_t count_cells(const FaultResult& fault, Cell bits) {
  return static_cast<std::size_t>(
      std::ranges::count_if(fault.cells, [&](Cell cell) { return (cell & bits) != 0; }));
}

std::vector<std::string> levels_in(Cell cell) {
  std::vector<std::string> levels;
  for (std::size_t level = 0; level < oracle_levels; ++level) {
    if ((cell & bit_of_level(level)) != 0) {
      levels.push_back(level_name(level));
    }
  }
  return levels;
}

template <typename Value> Json json_by_level(Value value) {
  Json levels = Json::object();
  for (std::size_t level = 0; level < oracle_levels; ++level) {
    levels[level_name(level)] = value(level);
  }
  return levels;
}

Json json_of_fault(const FaultResult& fault) {
  constexpr std::array screens{"unchecked", "same", "differs", "rearranged"};
  return {{"id", fault_label(fault.id)},
          {"class", name_of(fault.kind)},
          {"place", fault.place},
          {"result", fate_of(fault)},
          {"tests_run", count_cells(fault, has_run)},
          {"found_by", json_by_level([&](auto i) { return count_cells(fault, bit_of_level(i)); })},
          {"screen", screens.at(static_cast<std::size_t>(fault.screen))},
          {"seconds", fault.seconds},
          {"diff", fault.diff}};
}

Json json_of_costs(const OracleCosts& costs) {
  const auto of_level = [&](std::size_t level) {
    Json comparing = Json::object();
    for (std::size_t compared = level < oracle_extents ? 0 : level; compared <= level; ++compared) {
      comparing[level_name(compared)] = costs.comparing_seconds[level][compared];
    }
    return Json{{"bytes", costs.bytes[level]},
                {"recording_seconds", costs.recording_seconds[level]},
                {"comparing_seconds", comparing}};
  };
  return costs.tests == 0 ? Json()
                          : Json{{"tests", costs.tests},
                                 {"bare_seconds", costs.bare_seconds},
                                 {"recorded", json_by_level(of_level)}};
}

void add_statistics(Json& all, const Analysis& analysis) {
  all["by_oracle"] = json_by_level([&](auto level) { return analysis.by_oracle[level]; });
  for (const Analysis::Class& own : analysis.classes) {
    all["by_class"][name_of(own.kind)] = {{"opportunities", own.opportunities},
                                          {"discarded", own.discarded},
                                          {"seeded", own.seeded},
                                          {"found", own.found}};
  }
  for (const auto& entry : analysis.by_length) {
    all["by_length"][std::to_string(entry.first)] = {
        {"tests", entry.second.tests},
        {"found", json_by_level([&](auto level) { return entry.second.found[level]; })}};
  }
  const auto& anova = analysis.anova;
  all["anova"] = anova ? Json{{"between", anova->between},
                              {"within", anova->within},
                              {"f", anova->f},
                              {"p", anova->p}}
                       : Json();
  all["by_size"] = Json::object();
  for (const Analysis::Size& size : analysis.sizes) {
    all["by_size"][std::to_string(size.tests)] = json_by_level([&](auto level) {
      const Box& box = size.found[level];
      return Json{box.least, box.lower_quartile, box.median, box.upper_quartile, box.most};
    });
  }
  const auto& choice = analysis.cheapest;
  all["cheapest"] =
      choice ? Json{{"tests", choice->tests}, {"oracle", level_name(choice->level)}} : Json();
}

} // namespace

std::string study_json(const Study& study, const Analysis& analysis) {
  const Groundwork& ground = study.ground;
  Json all{{"seed", study.seed},
           {"tests", ground.pool.size()},
           {"seeded", analysis.seeded},
           {"found", analysis.found},
           {"discarded", analysis.discarded},
           {"waiting", study.waiting},
           {"noticeable", analysis.noticeable ? Json{{"seeded", *analysis.noticeable},
                                                     {"found", analysis.noticeable_found}}
                                              : Json()},
           {"lines", {{"covered", ground.lines_reached}, {"total", ground.lines}}}};
  add_statistics(all, analysis);
  all["costs"] = json_of_costs(ground.costs);
  all["notes"] = study.notes;
  all["unreached"] = all["faults"] = Json::array();
  for (const Unreached& function : ground.unreached) {
    all["unreached"].push_back(
        {{"function", function.name}, {"place", function.place}, {"lines", function.lines}});
  }
  for (const FaultResult& fault : study.faults) {
    all["faults"].push_back(json_of_fault(fault));
  }
  return to_text(all);
}

std::string matrix_csv(const Study& study) {
  std::string text = "test,length,steps";
  for (const FaultResult& fault : study.faults) {
    text += fault.discarded.empty() ? ",fault " + fault_label(fault.id) : "";
  }
  for (std::size_t i = 0; const PoolTest& test : study.ground.pool) {
    text +=
        fmt::format("\r\ntest {},{},{}", test_label(test.id), test.length, csv_text(test.steps));
    for (const FaultResult& fault : study.faults) {
      if (fault.discarded.empty()) {
        text += "," + (fault.cells[i] == has_run ? "none" : join(levels_in(fault.cells[i]), " "));
      }
    }
    ++i;
  }
  return text + "\r\n";
}

std::string faults_csv(const Study& study) {
  std::string text = "fault,class,place,result,tests run,L1,L2,L3,L4,L5\r\n";
  for (const FaultResult& fault : study.faults) {
    text +=
        fmt::format("fault {},{},{},{},{}", fault_label(fault.id), name_of(fault.kind),
                    csv_text(fault.place), csv_text(fate_of(fault)), count_cells(fault, has_run));
    for (std::size_t level = 0; level < oracle_levels; ++level) {
      text += fmt::format(",{}", count_cells(fault, bit_of_level(level)));
    }
    text += "\r\n";
  }
  return text;
}

} // namespace guidart
