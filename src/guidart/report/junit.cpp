#include "guidart/report/junit.h"

#include "guidart/model/text.h"
#include "guidart/report/style.h"

#include <fmt/core.h>
#include <pugixml.hpp>
#include <sstream>

namespace guidart {
namespace {

/// XML has no way to write most control characters, or these two.
std::string for_xml(const std::string& lines) {
  return replaced(replaced(lines, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

void set(pugi::xml_node node, const char* name, const std::string& value) {
  node.append_attribute(name) = for_xml(one_line(value, 1000)).c_str();
}

/// GitLab drops cases of the same name, so each has its id. Jenkins groups by the class name.
pugi::xml_node add_case(pugi::xml_node suite, const std::string& group,
                        const std::vector<std::string>& events, Key id) {
  pugi::xml_node node = suite.append_child("testcase");
  set(node, "classname", "guidart." + group);
  set(node, "name", fmt::format("{} [{}]", steps_text(events), test_label(id)));
  return node;
}

void add_failure(pugi::xml_node test_case, const Finding& finding, const std::string& body) {
  pugi::xml_node failure = test_case.append_child("failure");
  set(failure, "type", name_of(finding.kind));
  set(failure, "message", headline(finding));
  failure.text() = for_xml(indented(body, 0)).c_str();
}

std::string body_for(const TestResult& test, const RunResult& result, const CommandHints& hints) {
  std::string body;
  for (const std::size_t position : test.findings) {
    const Finding& finding = result.findings[position];
    body += fmt::format("finding {}: {}\n", finding.id, headline(finding));
    body += finding.test == test.test.id() ? finding_text(finding, hints)
                                           : "replay: " + hints.replay(finding) + "\n";
  }
  return body;
}

} // namespace

std::string junit_report(const RunResult& result, const CommandHints& hints) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set(declaration, "version", "1.0");
  set(declaration, "encoding", "UTF-8");
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  std::size_t cases = result.tests.size();
  std::size_t failures = 0;
  for (const TestResult& test : result.tests) {
    pugi::xml_node node = add_case(suite, fmt::format("length{}", test.test.events.size()),
                                   result.model.names_of(test.test.events), test.test.id());
    if (!test.findings.empty()) {
      add_failure(node, result.findings[test.findings.front()], body_for(test, result, hints));
      ++failures;
    } else if (test.verdict == Verdict::not_run) {
      set(node.append_child("skipped"), "message", "not run");
    } else if (test.verdict == Verdict::flaky) {
      set(node.append_child("flakyFailure"), "message", "a difference did not show again");
    }
  }
  for (const Finding& finding : result.findings) {
    if (finding.symptoms.empty()) {
      add_failure(finding.is_of_a_test()
                      ? add_case(suite, "new", finding.events, finding.test)
                      : add_case(suite, "nightly", finding.events, key_of(finding.id)),
                  finding, finding_text(finding, hints));
      ++cases, ++failures;
    }
  }
  for (const pugi::xml_node node : {suite.parent(), suite}) {
    set(node, "name", "guidart");
    set(node, "tests", std::to_string(cases));
    set(node, "failures", std::to_string(failures));
    set(node, "errors", "0");
    set(node, "skipped", std::to_string(result.count(Verdict::not_run)));
    set(node, "time", fmt::format("{:.3f}", result.run.seconds));
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

} // namespace guidart
