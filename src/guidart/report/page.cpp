#include "guidart/report/page.h"

#include "embedded/index.mustache.h"
#include "embedded/style.css.h"
#include "guidart/model/picture.h"
#include "guidart/model/text.h"
#include "guidart/report/finding_pictures.h"
#include "guidart/report/style.h"

#include <fmt/chrono.h>
#include <kainjow/mustache.hpp>

namespace guidart {
namespace {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::object;

constexpr std::size_t most_rows = 500;

template <typename Values, typename Convert> list list_of(const Values& values, Convert convert) {
  list items;
  for (auto value = values.begin(); value != values.end() && items.size() < most_rows; ++value) {
    items.emplace_back(convert(*value));
  }
  return items;
}

std::string time_text(std::time_t time) {
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(time));
}

data line_data(const std::string& text) { return object{{"text", one_line(text, 1000)}}; }

data finding_data(const Finding& finding, const RunResult& result, const CommandHints& hints,
                  const fs::path& folder) {
  const auto picture_data = [](const std::pair<std::string, std::string>& picture) {
    return object{{"kind", picture.first}, {"file", picture.second}};
  };
  std::size_t number = 0;
  const auto difference_data = [&](const Difference& difference) {
    const list pictures = is_picture(difference.property)
                              ? list_of(write_pictures(difference, result, folder,
                                                       fmt::format("{}-{}", finding.id, ++number)),
                                        picture_data)
                              : list{};
    const auto [expected, actual] = excerpts(difference);
    return object{{"widget", difference.widget},
                  {"property", difference.property},
                  {"expected", expected},
                  {"actual", actual},
                  {"has_pictures", !pictures.empty()},
                  {"pictures", pictures}};
  };
  return object{
      {"id", finding.id},
      {"kind", name_of(finding.kind)},
      {"headline", one_line(headline(finding), 400)},
      {"tests", counted(finding.tests, "test")},
      {"steps", list_of(finding.events, line_data)},
      {"has_differences", !finding.differences.empty()},
      {"has_texts", !std::ranges::all_of(finding.differences, is_picture, &Difference::property)},
      {"differences", list_of(finding.differences, difference_data)},
      {"has_evidence", !finding.reaction.backtrace.empty() || !finding.reaction.output.empty()},
      {"evidence",
       indented(join(finding.reaction.backtrace, "\n") + "\n" + finding.reaction.output, 0)},
      {"replay", hints.replay(finding)},
      {"accept", hints.accept(finding)}};
}

list sections_of(const RunResult& result) {
  list sections;
  const auto add = [&](const char* title, std::size_t count, list lines, bool open) {
    if (count > 0) {
      sections.emplace_back(object{{"title", title},
                                   {"count", std::to_string(count)},
                                   {"lines", std::move(lines)},
                                   {"open", open}});
    }
  };
  const GuiModel& model = result.model;
  add("Notes", result.notes.size(), list_of(result.notes, line_data), true);
  add("Not run", result.count(Verdict::not_run),
      list_of(result.run.left_out,
              [](const auto& entry) {
                return line_data(counted(entry.second, "test") + " " + entry.first);
              }),
      true);
  add("Flaky", result.flaky.size(),
      list_of(result.flaky,
              [](const Remark& remark) {
                return line_data(steps_text(remark.events) + ": " + remark.text);
              }),
      true);
  add("Known problems of the good build", model.problems.size(),
      list_of(model.problems,
              [&](const KnownProblem& problem) {
                return line_data(steps_text(model.names_of(problem.events)) + ": " +
                                 problem.reaction.detail);
              }),
      true);
  add("Masked as noise", result.masks.size(),
      list_of(result.masks,
              [](const Mask& mask) {
                return line_data(
                    fmt::format("{}: {} \"{}\"", mask.path, mask.property, mask.pattern()));
              }),
      false);
  add("Not explored", model.unexplored.size(),
      list_of(model.unexplored,
              [](const Unexplored& entry) { return line_data(entry.what + ": " + entry.reason); }),
      false);
  const std::vector<std::string> launches = launches_text(result.run);
  add("Branched or launched",
      launches.empty() ? 0 : result.tests.size() - result.count(Verdict::not_run),
      list_of(launches, line_data), false);
  add("Earlier runs", result.earlier.size(),
      list_of(std::vector(result.earlier.rbegin(), result.earlier.rend()),
              [](const RunSummary& run) {
                return line_data(fmt::format("{}: {}, {}", time_text(run.started),
                                             run.build.command,
                                             counted(run.findings.size(), "finding")));
              }),
      false);
  return sections;
}

} // namespace

void write_page(const RunResult& result, const CommandHints& hints, const fs::path& folder) {
  remove_pictures(folder);
  const data page =
      object{{"verdict",
              result.findings.empty() ? "No findings" : counted(result.findings.size(), "finding")},
             {"tone", result.findings.empty() ? "good" : "bad"},
             {"command", one_line(result.run.build.command, 400)},
             {"started", time_text(result.run.started)},
             {"duration", duration_text(result.run.seconds)},
             {"tally", fmt::format("{}; {} infeasible", tally_text(result), result.infeasible)},
             {"oracle", fmt::format("L{}", static_cast<int>(result.run.level))},
             {"coverage", coverage_text(result.coverage)},
             {"findings", list_of(result.findings,
                                  [&](const Finding& finding) {
                                    return finding_data(finding, result, hints, folder);
                                  })},
             {"sections", sections_of(result)}};
  write_file(folder / "style.css", embedded::style_css);
  write_file(folder / "index.html",
             kainjow::mustache::mustache(embedded::index_mustache).render(page));
}

} // namespace guidart
