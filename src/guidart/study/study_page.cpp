#include "embedded/study.mustache.h"
#include "guidart/model/text.h"
#include "guidart/report/board/site.h"
#include "guidart/study/study_reports.h"

#include <fmt/core.h>

namespace guidart {
namespace {

// In the units of the template's pictures.
constexpr double plot_bottom = 125;
constexpr double plot_height = 115;
constexpr double first_box = 48;
constexpr double box_distance = 34;
constexpr std::size_t most_functions_named = 30;

/// `text` gives the cell of each oracle.
template <typename Text> data row_by_level(const std::string& title, Text text) {
  list cells;
  for (std::size_t level = 0; level < oracle_levels; ++level) {
    cells.emplace_back(object{{"text", text(level)}});
  }
  return object{{"title", title}, {"cells", cells}};
}

list found_by_length(const Study& study, const Analysis& analysis) {
  const auto row = [](const std::string& which, std::size_t tests, const ByOracle& found) {
    return row_by_level(which + ", " + counted(tests, "test"),
                        [&](std::size_t level) { return std::to_string(found[level]); });
  };
  list rows;
  for (const auto& [length, own] : analysis.by_length) {
    rows.push_back(row(fmt::format("Length {}{}", length, length > 2 ? " or more" : ""), own.tests,
                       own.found));
  }
  rows.push_back(row("All", study.ground.pool.size(), analysis.by_oracle));
  return rows;
}

list cost_rows(const OracleCosts& costs) {
  const auto time = [](double seconds) { return fmt::format("{:.2f} ms", seconds * 1000); };
  list rows{row_by_level("Space",
                         [&](auto i) { return fmt::format("{:.1f} kB", costs.bytes[i] / 1000); }),
            row_by_level("Recording", [&](auto i) { return time(costs.recording_seconds[i]); })};
  for (std::size_t compared = 0; compared < oracle_levels; ++compared) {
    rows.push_back(row_by_level("Comparing at " + level_name(compared), [&](std::size_t recorded) {
      const double seconds = costs.comparing_seconds[recorded][compared];
      return seconds > 0 ? time(seconds) : "";
    }));
  }
  return rows;
}

data class_row(const Analysis::Class& own, std::size_t longest) {
  const auto width = [&](std::size_t count) { return std::to_string(100 * count / longest); };
  return object{{"name", name_of(own.kind)},
                {"opportunities", std::to_string(own.opportunities)},
                {"discarded", std::to_string(own.discarded)},
                {"seeded", std::to_string(own.seeded)},
                {"found", std::to_string(own.found)},
                {"seeded_width", width(own.seeded)},
                {"found_width", width(own.found)}};
}

data box_plot(const Analysis::Size& size, std::size_t found) {
  const auto y = [&](double faults) {
    return plot_bottom -
           plot_height * faults / static_cast<double>(std::max<std::size_t>(found, 1));
  };
  list boxes;
  for (std::size_t level = 0; level < oracle_levels; ++level) {
    const Box& box = size.found[level];
    boxes.emplace_back(
        object{{"x", fmt::format("{}", first_box + box_distance * static_cast<double>(level))},
               {"level", level_name(level)},
               {"whisker",
                fmt::format("M-5 {0:.1f}h10M0 {0:.1f}V{1:.1f}m-5 0h10", y(box.least), y(box.most))},
               {"box", fmt::format("M-10 {:.1f}h20V{:.1f}h-20z", y(box.lower_quartile),
                                   y(box.upper_quartile))},
               {"median", fmt::format("M-10 {:.1f}h20", y(box.median))}});
  }
  return object{
      {"title", counted(size.tests, "test")}, {"top", std::to_string(found)}, {"boxes", boxes}};
}

data size_row(const Analysis::Size& size) {
  return row_by_level(counted(size.tests, "test"), [&](std::size_t level) {
    const Box& box = size.found[level];
    return fmt::format("{} ({}–{})", box.median, box.lower_quartile, box.upper_quartile);
  });
}

data survivor_data(const FaultResult& fault, const Study& study, const fs::path& folder) {
  const std::string id = fault_label(fault.id);
  const bool is_missed = fault.shows();
  std::string steps;
  if (is_missed) {
    write_file(folder / "study" / (id + "-sound.png"), fault.good_picture);
    write_file(folder / "study" / (id + "-faulty.png"), fault.faulty_picture);
    steps = std::ranges::find(study.ground.pool, fault.screen_test, &PoolTest::id)->steps;
  }
  const auto line_of_diff = [](const std::string& line) {
    const std::string shown = replaced(replaced(line, "\t", "    "), "\r", "");
    return object{{"text", one_line(shown, 300)},
                  {"tone", line.starts_with('-')   ? "expected"
                           : line.starts_with('+') ? "actual"
                                                   : "quiet"}};
  };
  return object{
      {"id", id},
      {"class", name_of(fault.kind)},
      {"place", one_line(fault.place, 200)},
      {"tests",
       counted(static_cast<std::size_t>(std::ranges::count(fault.cells, has_run)), "test")},
      {"is_missed", is_missed},
      {"is_rearranged", fault.screen == FaultResult::Screen::rearranged},
      {"is_unseen", fault.screen == FaultResult::Screen::same},
      {"steps", one_line(steps, 1000)},
      {"diff", list_of(split(fault.diff, '\n'), line_of_diff)}};
}

list survivors_of(const Study& study, const fs::path& folder) {
  std::vector<FaultResult> survivors = study.faults;
  std::erase_if(survivors, [](const FaultResult& fault) {
    return fault.is_found() || !fault.discarded.empty();
  });
  std::ranges::stable_sort(survivors, std::greater{}, &FaultResult::screen);
  return list_of(survivors, [&](const auto& fault) { return survivor_data(fault, study, folder); });
}

std::string anova_text(const std::optional<Anova>& anova) {
  return !anova
             ? "The suites do not vary, so there is no analysis of variance."
             : fmt::format("The oracle's effect is {}significant: F({}, {}) = {:.2f}, p = {:.2g}, "
                           "over ten suites that share no test.",
                           anova->p < 0.05 ? "" : "not ", anova->between, anova->within, anova->f,
                           anova->p);
}

} // namespace

void write_study(const Study& study, const Analysis& analysis, const fs::path& folder) {
  fs::remove_all(folder / "study");
  write_file(folder / "study/study.json", study_json(study, analysis));
  write_file(folder / "study/matrix.csv", matrix_csv(study));
  write_file(folder / "study/faults.csv", faults_csv(study));
  const Groundwork& ground = study.ground;
  const std::vector<std::string> summary = study_summary(study, analysis);
  std::size_t longest = 1;
  for (const Analysis::Class& own : analysis.classes) {
    longest = std::max(longest, own.seeded);
  }
  std::size_t unentered = 0;
  for (const Unreached& function : ground.unreached) {
    unentered += function.lines;
  }
  const auto function_data = [](const Unreached& function) {
    return line_data(fmt::format("{}, {} at {}", function.name, counted(function.lines, "line"),
                                 function.place));
  };
  write_board_page(
      folder, "study.html", "Study", embedded::study_mustache,
      {{"headline", summary.front()},
       {"summary", list_of(std::span(summary).subspan(1), line_data)},
       {"command", one_line(ground.command, 200)},
       {"seed", std::to_string(study.seed)},
       {"classes",
        list_of(analysis.classes, [&](const auto& own) { return class_row(own, longest); })},
       {"lengths", found_by_length(study, analysis)},
       {"anova", anova_text(analysis.anova)},
       {"has_sizes", !analysis.sizes.empty()},
       {"plots",
        list_of(analysis.sizes, [&](const auto& size) { return box_plot(size, analysis.found); })},
       {"sizes", list_of(analysis.sizes, size_row)},
       {"has_costs", ground.costs.tests > 0},
       {"costs", cost_rows(ground.costs)},
       {"sample", counted(ground.costs.tests, "test")},
       {"bare", fmt::format("{:.0f} ms", ground.costs.bare_seconds * 1000)},
       {"has_lines", ground.lines > 0},
       {"unentered", counted(unentered, "line")},
       {"untaken", std::to_string(ground.lines - ground.lines_reached - unentered)},
       {"functions", list_of(std::span(ground.unreached)
                                 .first(std::min(ground.unreached.size(), most_functions_named)),
                             function_data)},
       {"survivors", survivors_of(study, folder)}});
}

} // namespace guidart
