#include "embedded/coverage.mustache.h"
#include "embedded/source.mustache.h"
#include "guidart/model/text.h"
#include "guidart/os/process.h"
#include "guidart/report/board/site.h"
#include "guidart/report/source_lines.h"

#include <fmt/core.h>
#include <re2/re2.h>

namespace guidart {
namespace {

/// Of the tests that reach one point.
struct Reachers {
  std::size_t count = 0;
  /// Its position among the run's tests, which come shortest first.
  std::size_t shortest = -1;
};

std::vector<Reachers> reachers_of(const RunResult& result) {
  std::unordered_map<Key, std::size_t> positions;
  for (const TestResult& test : result.tests) {
    positions.emplace(test.test.id(), positions.size());
  }
  std::vector<Reachers> all(result.code->points().size());
  result.code->for_each_reach([&](const Reach& reach, const std::vector<Key>& tests) {
    Reachers own{tests.size()};
    for (const Key test : tests) {
      own.shortest =
          positions.contains(test) ? std::min(own.shortest, positions.at(test)) : own.shortest;
    }
    reach.for_each([&](std::size_t point) {
      all.at(point) = {all[point].count + own.count, std::min(all[point].shortest, own.shortest)};
    });
  });
  return all;
}

object share_data(const std::string& name, const Share& share) {
  const double part =
      share.total > 0 ? static_cast<double>(share.covered) / static_cast<double>(share.total) : 0;
  return {{"name", one_line(name, 200)},
          {"part", fmt::format("{:.3f}", part)},
          {"text", share_text(share)}};
}

void write_source(const Site& site, const SourceFile& source, const std::string& page,
                  const std::vector<Reachers>& reachers) {
  const RunResult& result = site.result;
  list lines;
  for (int number = 1;
       const std::string& text : split(replaced(source.file->text, "\r", ""), '\n')) {
    object row{{"number", std::to_string(number)},
               {"text", one_line(replaced(text, "\t", "    "), 400)}};
    if (const auto found = source.lines.find(number++); found != source.lines.end()) {
      const SourceLine& line = found->second;
      const Reachers& by = reachers.at(line.point);
      const auto taken = std::ranges::count(line.branches, true);
      row["tone"] = !line.is_reached                    ? "bad"
                    : taken < std::ssize(line.branches) ? "doubtful"
                                                        : "good";
      row["count"] = line.is_reached ? std::to_string(by.count) : "none";
      row["branches"] =
          line.branches.empty() ? "" : fmt::format("{}/{}", taken, line.branches.size());
      if (by.shortest < result.tests.size()) {
        row["has_tests"] = true;
        row["shortest"] =
            one_line(steps_text(result.model.names_of(result.tests[by.shortest].test.events)), 200);
      }
    }
    lines.emplace_back(std::move(row));
  }
  const std::string name = one_line(source.file->path, 400);
  site.write(page, name, embedded::source_mustache,
             {{"name", name},
              {"word", shell_quoted(name)},
              {"share", share_text({source.line_share.covered, source.line_share.total})},
              {"lines", std::move(lines)}});
}

/// Nothing but its name says that a function handles an event.
bool sounds_like_a_handler(const std::string& name) {
  static const RE2 handler(
      R"((?:^|[:.$_])(?:on|slot|handle|cb)[A-Z_]|(?i:_cb|callback|handler|event|listener|performed|click(?:ed)?|triggered|activated?|changed|toggled|pressed|selected)$)");
  return RE2::PartialMatch(name.substr(0, name.find('(', 1)), handler);
}

void add_code(const Site& site, object& page) {
  const std::vector<Reachers> reachers = reachers_of(site.result);
  list files;
  std::array<list, 2> unreached;
  for (const SourceFile& source : source_files_of(*site.result.code)) {
    const std::string file = fmt::format("source/{}.html", to_hex(key_of(source.file->path), 10));
    write_source(site, source, file, reachers);
    object row =
        share_data(source.file->path, {source.line_share.covered, source.line_share.total});
    row["page"] = file;
    row["branches"] = source.branch_share.total > 0
                          ? share_text({source.branch_share.covered, source.branch_share.total})
                          : "";
    files.emplace_back(std::move(row));
    for (const SourceFunction& function : source.functions) {
      if (!function.is_reached) {
        unreached.at(sounds_like_a_handler(function.name) ? 0 : 1)
            .emplace_back(object{
                {"link", fmt::format("{}#L{}", file, function.line)},
                {"name", one_line(function.name, 200)},
                {"place", fmt::format("{}:{}", one_line(source.file->path, 200), function.line)}});
      }
    }
  }
  list sections;
  for (const list& functions : unreached) {
    const bool are_handlers = &functions == unreached.data();
    sections.emplace_back(
        object{{"title", are_handlers ? "Handlers never reached" : "Other functions never reached"},
               {"open", are_handlers},
               {"count", std::to_string(functions.size())},
               {"functions", list_of(functions, std::identity{})}});
  }
  page.insert({{"has_code", true},
               {"code", code_coverage_text(site.result)},
               {"files", files},
               {"unreached", sections}});
}

} // namespace

void write_coverage(const Site& site) {
  const GuiCoverage& coverage = site.result.coverage;
  list gui{share_data("Events", coverage.events),
           share_data("Interactions", coverage.interactions)};
  for (std::size_t length = 3; length <= coverage.sequences.size(); ++length) {
    gui.emplace_back(
        share_data(fmt::format("Sequences of {}", length), coverage.sequences[length - 1]));
  }
  object page{{"gui", site.result.tests.empty() ? list{} : gui}};
  if (site.result.code) {
    add_code(site, page);
  }
  site.write("coverage.html", "Coverage", embedded::coverage_mustache, std::move(page));
}

} // namespace guidart
