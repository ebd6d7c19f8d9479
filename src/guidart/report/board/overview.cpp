#include "embedded/index.mustache.h"
#include "guidart/model/text.h"
#include "guidart/report/board/finding_pictures.h"
#include "guidart/report/board/site.h"
#include "guidart/report/markdown.h"
#include "guidart/report/news.h"
#include "guidart/report/pictures.h"
#include "guidart/report/style.h"

#include <fmt/core.h>

namespace guidart {
namespace {

// So that the first screen stays one screen.
constexpr std::size_t most_in_the_answers = 6;

list screens_of(const Finding& finding, const Site& site) {
  list screens;
  const auto found = site.result.illustrations.find(finding.id);
  const auto add = [&](const Picture& picture, const char* kind, const char* caption) {
    if (picture.width > 0) {
      const std::string file = fmt::format("screens/{}-{}.png", finding.id, kind);
      write_file(site.folder / file, to_png(picture));
      screens.emplace_back(object{{"file", file}, {"caption", caption}});
    }
  };
  if (found != site.result.illustrations.end()) {
    const Illustration& shown = found->second;
    add(shown.expected, "expected",
        shown.is_from_other_steps ? "Expected: the good build, after other steps"
                                  : "Expected: the good build");
    add(shown.actual, "actual",
        finding.kind == Verdict::changed ? "Actual: this build"
                                         : "This build, before the last step");
  }
  return screens;
}

list first_few(list items) {
  if (items.size() > most_in_the_answers) {
    const std::string rest = fmt::format("and {} more", items.size() - most_in_the_answers);
    items.resize(most_in_the_answers + 1);
    items.back().set("text", rest);
  }
  return items;
}

data finding_data(const Finding& finding, const Site& site, const News& news) {
  const RunResult& result = site.result;
  const fs::path& folder = site.folder;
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
      {"kind", finding.is_of_a_test() ? name_of(finding.kind) : "failed"},
      {"has_test", finding.is_of_a_test()},
      {"first_seen", news.first_seen_text(finding)},
      {"screens", screens_of(finding, site)},
      {"headline", one_line(headline(finding), 400)},
      {"tests", counted(finding.tests, "test")},
      {"steps", list_of(finding.events, line_data)},
      {"has_differences", !finding.differences.empty()},
      {"has_texts", !std::ranges::all_of(finding.differences, is_picture, &Difference::property)},
      {"differences", list_of(finding.differences, difference_data)},
      {"has_evidence", !finding.reaction.backtrace.empty() || !finding.reaction.output.empty()},
      {"evidence",
       indented(join(finding.reaction.backtrace, "\n") + "\n" + finding.reaction.output, 0)},
      {"replay", site.hints.replay(finding)},
      {"accept", site.hints.accept(finding)}};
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
  return sections;
}

} // namespace

void write_overview(const Site& site) {
  const RunResult& result = site.result;
  const News news(result);
  const auto [advice, command] = news.advice(site.hints);
  std::vector<Finding> newest_first = result.findings;
  std::ranges::stable_partition(
      newest_first, [&](const Finding& finding) { return news.first_seen(finding) == nullptr; });
  const auto headline_data = [&](const Finding& finding) {
    return object{{"id", finding.id},
                  {"text", one_line(headline(finding), 140)},
                  {"is_new", news.first_seen(finding) == nullptr && !result.earlier.empty()}};
  };
  const auto full_data = [&](const Finding& finding) {
    data full = finding_data(finding, site, news);
    write_file(site.folder / "bugs" / (finding.id + ".md"),
               markdown_bug(finding, result, site.hints));
    return full;
  };
  const Night& night = result.run.night;
  site.write("index.html", verdict_text(result), embedded::index_mustache,
             {{"verdict", verdict_text(result)},
              {"tone", verdict_text(result) == "No findings" ? "good" : "bad"},
              {"started", time_text(result.run.started)},
              {"has_commit", !night.title.empty()},
              {"commit", one_line(night.title, 200)},
              {"has_commits", !night.commits.empty() && !result.findings.empty()},
              {"commits", first_few(list_of(night.commits, line_data))},
              {"news", news.text()},
              {"headlines", first_few(list_of(newest_first, headline_data))},
              {"gone", first_few(list_of(news.gone(), headline_data))},
              {"advice", advice},
              {"has_command", !command.empty()},
              {"next_command", command},
              {"command", one_line(result.run.build.command, 400)},
              {"duration", duration_text(result.run.seconds)},
              {"earlier", std::to_string(result.earlier.size())},
              {"tally", fmt::format("{}; {} infeasible", tally_text(result), result.infeasible)},
              {"oracle", fmt::format("L{}", static_cast<int>(result.run.level))},
              {"coverage", result.tests.empty() ? "none" : coverage_text(result.coverage)},
              {"has_code", result.code != nullptr},
              {"code", code_coverage_text(result)},
              {"findings", list_of(newest_first, full_data)},
              {"sections", sections_of(result)}});
}

} // namespace guidart
