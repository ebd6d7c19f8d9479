#include "embedded/history.mustache.h"
#include "guidart/model/text.h"
#include "guidart/report/board/site.h"
#include "guidart/report/style.h"

#include <fmt/core.h>
#include <span>

namespace guidart {
namespace {

constexpr std::size_t most_runs_charted = 60;
constexpr std::size_t most_findings_of_a_run = 5;
constexpr double chart_width = 300;
constexpr double chart_height = 64;

std::size_t tests_run(const RunSummary& run) {
  std::size_t count = 0;
  for (const auto& [verdict, tests] : run.verdicts) {
    count += verdict != name_of(Verdict::not_run) ? tests : 0;
  }
  return count;
}

std::string percent_text(double percent) {
  return percent < 0 ? "–" : fmt::format("{:.1f}%", percent);
}

struct Trend {
  const char* title;
  /// Negative where a run has no value.
  double (*value)(const RunSummary&);
  std::string (*text)(double);
};

data chart_of(const Trend& trend, std::span<const RunSummary> runs) {
  double highest = trend.text == percent_text ? 100 : 1;
  for (const RunSummary& run : runs) {
    highest = std::max(highest, trend.value(run));
  }
  const double step = chart_width / static_cast<double>(std::max<std::size_t>(runs.size(), 12));
  list bars;
  for (double x = 0; const RunSummary& run : runs) {
    const double value = trend.value(run);
    // Even nothing has a sliver, which shows the run's colour.
    const double height = value < 0 ? 0 : std::max(2.0, value / highest * chart_height);
    bars.emplace_back(object{{"tone", run.findings.empty() ? "good" : "bad"},
                             {"x", fmt::format("{:.1f}", x)},
                             {"y", fmt::format("{:.1f}", chart_height - height)},
                             {"width", fmt::format("{:.1f}", step * 0.8)},
                             {"height", fmt::format("{:.1f}", height)},
                             {"text", time_text(run.started) + ": " + trend.text(value)}});
    x += step;
  }
  return object{
      {"title", trend.title}, {"latest", trend.text(trend.value(runs.back()))}, {"bars", bars}};
}

data run_data(const RunSummary& run) {
  const std::span shown =
      std::span(run.findings).first(std::min(run.findings.size(), most_findings_of_a_run));
  return object{
      {"started", time_text(run.started)},
      {"what", one_line(run.night.title.empty() ? run.build.command : run.night.title, 120)},
      {"tone", run.findings.empty() ? "good" : "bad"},
      {"verdict", run.findings.empty() ? "no findings" : counted(run.findings.size(), "finding")},
      {"findings",
       list_of(shown,
               [](const Finding& finding) { return line_data(one_line(headline(finding), 140)); })},
      {"has_commits", !run.findings.empty() && !run.night.commits.empty()},
      {"commits", list_of(run.night.commits, line_data)},
      {"tests", std::to_string(tests_run(run))},
      {"duration", duration_text(run.seconds)},
      {"events", percent_text(run.events_covered)},
      {"lines", percent_text(run.lines_covered)}};
}

} // namespace

void write_history(const Site& site) {
  std::vector<RunSummary> runs = site.result.earlier;
  runs.push_back(site.result.summary());
  const auto whole = [](double count) { return fmt::format("{:.0f}", count); };
  std::vector<Trend> trends{
      {"Findings", [](const RunSummary& run) { return static_cast<double>(run.findings.size()); },
       whole},
      {"Tests run", [](const RunSummary& run) { return static_cast<double>(tests_run(run)); },
       whole},
      {"Time", [](const RunSummary& run) { return run.seconds; }, duration_text},
      {"Events covered", [](const RunSummary& run) { return run.events_covered; }, percent_text}};
  if (std::ranges::any_of(runs, [](const RunSummary& run) { return run.lines_covered >= 0; })) {
    trends.push_back(
        {"Lines covered", [](const RunSummary& run) { return run.lines_covered; }, percent_text});
  }
  const std::span charted = std::span(runs).last(std::min(runs.size(), most_runs_charted));
  site.write(
      "history.html", "History", embedded::history_mustache,
      {{"charts", list_of(trends, [&](const Trend& trend) { return chart_of(trend, charted); })},
       {"runs", list_of(std::vector(runs.rbegin(), runs.rend()), run_data)}});
}

} // namespace guidart
