#include "embedded/tests.mustache.h"
#include "guidart/model/text.h"
#include "guidart/report/board/site.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <span>

namespace guidart {
namespace {

constexpr std::size_t tests_on_a_page = 1000;

std::string file_of_page(std::size_t page) {
  return page == 0 ? "tests.html" : fmt::format("tests/{}.html", page + 1);
}

std::string finding_of(const TestResult& test, const RunResult& result) {
  return test.findings.empty() ? "" : result.findings[test.findings.front()].id;
}

/// search.js has the form.
std::string script_with(const std::vector<const TestResult*>& tests, const RunResult& result) {
  nlohmann::json all{{"events", nlohmann::json::array()}, {"tests", nlohmann::json::array()}};
  for (const Event& event : result.model.events()) {
    all["events"].push_back(one_line(event.name, 1000));
  }
  for (const Verdict verdict : all_verdicts) {
    all["verdicts"][static_cast<std::size_t>(verdict)] = {name_of(verdict), tone_of(verdict)};
  }
  for (const TestResult* test : tests) {
    nlohmann::json row{test_label(test->test.id()), test->verdict, finding_of(*test, result)};
    for (const Key event : test->test.events) {
      row.push_back(result.model.position_of(event));
    }
    all["tests"].push_back(std::move(row));
  }
  return "guidartTests(" + all.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) +
         ");\n";
}

} // namespace

void write_tests(const Site& site) {
  const RunResult& result = site.result;
  std::vector<const TestResult*> tests;
  tests.reserve(result.tests.size());
  for (const TestResult& test : result.tests) {
    tests.push_back(&test);
  }
  std::ranges::stable_sort(tests, std::greater{}, [](const TestResult* test) {
    return test->verdict == Verdict::not_run ? -1 : static_cast<int>(test->verdict);
  });
  write_file(site.folder / "tests/all.js", script_with(tests, result));
  const std::string tally = tally_text(result);
  const std::size_t pages =
      std::max<std::size_t>(1, (tests.size() + tests_on_a_page - 1) / tests_on_a_page);
  for (std::size_t page = 0; page < pages; ++page) {
    list rows;
    const std::span rest = std::span(tests).subspan(page * tests_on_a_page);
    for (const TestResult* test : rest.first(std::min(rest.size(), tests_on_a_page))) {
      rows.emplace_back(
          object{{"tone", tone_of(test->verdict)},
                 {"verdict", name_of(test->verdict)},
                 {"has_finding", !test->findings.empty()},
                 {"finding", finding_of(*test, result)},
                 {"steps", one_line(steps_text(result.model.names_of(test->test.events)), 1000)},
                 {"id", test_label(test->test.id())}});
    }
    list links;
    for (std::size_t other = 0; other < pages; ++other) {
      // The first, the last, every tenth, and those nearby.
      if (other % 10 == 0 || other + 1 == pages || (other + 9 >= page && other <= page + 9)) {
        links.emplace_back(object{{"file", file_of_page(other)},
                                  {"number", std::to_string(other + 1)},
                                  {"is_current", other == page}});
      }
    }
    site.write(
        file_of_page(page), "Tests", embedded::tests_mustache,
        {{"tally", tally}, {"rows", std::move(rows)}, {"has_pages", pages > 1}, {"pages", links}});
  }
}

} // namespace guidart
