#include "guidart/report/coverage_export.h"

#include "guidart/model/text.h"
#include "guidart/report/source_lines.h"

#include <fmt/core.h>
#include <pugixml.hpp>
#include <sstream>

namespace guidart {
namespace {

constexpr std::size_t longest_name = 4096;

void set_rates(pugi::xml_node node, const CodeShare& lines, const CodeShare& branches) {
  for (const auto& [name, share] : {std::pair("line-rate", lines), {"branch-rate", branches}}) {
    node.append_attribute(name) =
        fmt::format("{:.4f}", share.total > 0 ? static_cast<double>(share.covered) /
                                                    static_cast<double>(share.total)
                                              : 1)
            .c_str();
  }
  node.append_attribute("complexity") = 0;
}

void add_class(pugi::xml_node classes, const SourceFile& source) {
  pugi::xml_node own = classes.append_child("class");
  const std::string path = one_line(source.file->path, longest_name);
  own.append_attribute("name") = path.c_str();
  own.append_attribute("filename") = path.c_str();
  set_rates(own, source.line_share, source.branch_share);
  own.append_child("methods");
  pugi::xml_node lines = own.append_child("lines");
  for (const auto& [number, line] : source.lines) {
    pugi::xml_node node = lines.append_child("line");
    node.append_attribute("number") = number;
    node.append_attribute("hits") = line.is_reached ? 1 : 0;
    node.append_attribute("branch") = !line.branches.empty();
    if (const auto taken = std::ranges::count(line.branches, true); !line.branches.empty()) {
      node.append_attribute("condition-coverage") =
          fmt::format("{}% ({}/{})", 100 * taken / std::ssize(line.branches), taken,
                      line.branches.size())
              .c_str();
    }
  }
}

} // namespace

std::string lcov_report(const RunResult& result) {
  std::string text;
  for (const SourceFile& source : source_files_of(*result.code)) {
    text += fmt::format("TN:\nSF:{}\n", one_line(source.file->path, longest_name));
    for (const SourceFunction& function : source.functions) {
      // A name must be one of its kind in a file, and may have no comma.
      const std::string name = fmt::format(
          "{}@{}", replaced(one_line(function.name, longest_name), ",", ";"), function.line);
      text += fmt::format("FN:{0},{1}\nFNDA:{2:d},{1}\n", function.line, name, function.is_reached);
    }
    text += fmt::format("FNF:{}\nFNH:{}\n", source.functions.size(),
                        std::ranges::count(source.functions, true, &SourceFunction::is_reached));
    for (const auto& [number, line] : source.lines) {
      text += fmt::format("DA:{},{:d}\n", number, line.is_reached);
      for (std::size_t i = 0; i < line.branches.size(); ++i) {
        text += fmt::format("BRDA:{},0,{},{}\n", number, i,
                            line.branches[i]  ? "1"
                            : line.is_reached ? "0"
                                              : "-");
      }
    }
    text += fmt::format("BRF:{}\nBRH:{}\nLF:{}\nLH:{}\nend_of_record\n", source.branch_share.total,
                        source.branch_share.covered, source.line_share.total,
                        source.line_share.covered);
  }
  return text;
}

std::string cobertura_report(const RunResult& result) {
  const CodeShare lines = result.code->share(CodePoint::Kind::line);
  const CodeShare branches = result.code->share(CodePoint::Kind::branch);
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("coverage");
  set_rates(root, lines, branches);
  for (const auto& [name, count] : {std::pair("lines-covered", lines.covered),
                                    {"lines-valid", lines.total},
                                    {"branches-covered", branches.covered},
                                    {"branches-valid", branches.total}}) {
    root.append_attribute(name) = count;
  }
  root.append_attribute("version") = "guidart";
  root.append_attribute("timestamp") = result.run.started;
  root.append_child("sources").append_child("source").text() =
      result.run.build.directory.empty()
          ? "."
          : one_line(result.run.build.directory, longest_name).c_str();
  pugi::xml_node package = root.append_child("packages").append_child("package");
  package.append_attribute("name") = "application";
  set_rates(package, lines, branches);
  const pugi::xml_node classes = package.append_child("classes");
  for (const SourceFile& source : source_files_of(*result.code)) {
    add_class(classes, source);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

} // namespace guidart
