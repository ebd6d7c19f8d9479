#include "guidart/coverage/v8.h"

#include "guidart/coverage/source_map.h"
#include "guidart/model/text.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace guidart {
namespace {

std::size_t utf16_length(std::string_view text) {
  std::size_t length = 0;
  for (const unsigned char byte : text) {
    length += byte >= 0xf0 ? 2 : (byte & 0xc0U) != 0x80U ? 1 : 0;
  }
  return length;
}

/// Not a comment, and more than brackets.
bool is_statement(const std::string& line) {
  static const RE2 empty(R"(\s*(?:(?://|/\*|\*\s|\*/|\*$).*|[\s()\[\]{};,]*))");
  return !RE2::FullMatch(line, empty);
}

/// The code of that length within a page, and the number of lines before it.
std::pair<std::string, int> inline_script(const std::string& page, std::size_t length) {
  static const RE2 script(R"((?is)<script\b[^>]*>(.*?)</script)");
  const std::string text = replaced(page, "\r\n", "\n");
  re2::StringPiece rest(text);
  for (re2::StringPiece code; RE2::FindAndConsume(&rest, script, &code);) {
    if (utf16_length({code.data(), code.size()}) == length) {
      return {std::string(code), static_cast<int>(std::count(text.data(), code.data(), '\n'))};
    }
  }
  return {};
}

const std::string& counter_named(const Counters& counters, const std::string& name) {
  return *counters.find(name)->second;
}

} // namespace

void V8Reader::add(const Counters& counters, Reach& reach) {
  for (const nlohmann::json& counted : nlohmann::json::parse(counter_named(counters, "v8"))) {
    const nlohmann::json& functions = counted.at("functions");
    // Without the script's own top level, this is a left-over of an earlier page.
    const nlohmann::json top =
        functions.empty() ? nlohmann::json() : functions[0].at("ranges").at(0);
    if (top.is_null() || top.at("startOffset") != 0 || top.at("count") == 0) {
      continue;
    }
    Script& script = script_for(counted.at("url"), top.at("endOffset"), counters);
    std::vector<char> runs(script.has_run.size());
    // Outer ranges come before those in them.
    for (const nlohmann::json& function : functions) {
      for (auto kind = CodePoint::Kind::function;
           const nlohmann::json& range : function.at("ranges")) {
        const auto start = std::min(range.at("startOffset").get<std::size_t>(), runs.size());
        const auto end = std::clamp(range.at("endOffset").get<std::size_t>(), start, runs.size());
        std::fill_n(runs.data() + start, end - start, range.at("count") != 0);
        const auto after = script.lines.upper_bound(start);
        if (after != script.lines.begin() && &function != &functions[0] &&
            !script.others.contains({start, kind})) {
          CodePoint point = sources_.coverage().points()[std::prev(after)->second];
          const std::string name = function.at("functionName");
          point.kind = kind;
          point.name = kind == CodePoint::Kind::branch ? std::to_string(start)
                       : name.empty()                  ? "(anonymous)"
                                                       : name;
          script.others[{start, kind}] = sources_.coverage().point(point);
        }
        kind = CodePoint::Kind::branch;
      }
    }
    for (const auto& [offset, point] : script.lines) {
      if (offset < runs.size() && runs[offset] != 0) {
        reach.add(point);
      }
    }
    for (std::size_t offset = 0; offset < runs.size(); ++offset) {
      script.has_run[offset] = script.has_run[offset] || runs[offset] != 0;
    }
  }
}

void V8Reader::add_all(Reach& reach) {
  for (const auto& [name, script] : scripts_) {
    for (const auto& [place, point] : script.others) {
      if (place.first < script.has_run.size() && script.has_run[place.first]) {
        reach.add(point);
      }
    }
  }
}

V8Reader::Script& V8Reader::script_for(const std::string& url, std::size_t length,
                                       const Counters& counters) {
  const auto [entry, is_new] = scripts_.try_emplace({url, length});
  Script& script = entry->second;
  if (!is_new) {
    return script;
  }
  script.has_run.resize(length);
  const std::string& source = counter_named(counters, "source " + url);
  const bool is_whole = utf16_length(source) == length;
  if (const std::string& map = counter_named(counters, "map " + url);
      is_whole && !read_source_map(map).pieces.empty()) {
    add_mapped_lines(source, map, script);
    return script;
  }
  const std::string path =
      replaced(url.substr(1), "%20", " ") + (url.ends_with('/') ? "index.html" : "");
  const auto [code, lines_before] = is_whole ? std::pair(source, 0) : inline_script(source, length);
  if (const auto file = code.empty() ? std::nullopt
                        : served_.empty()
                            ? sources_.ending_in(path, counter_named(counters, "shown " + url))
                            : sources_.at(served_ / path)) {
    add_own_lines(*file, code, lines_before + 1, script);
  }
  return script;
}

void V8Reader::add_mapped_lines(const std::string& source, const std::string& map, Script& script) {
  std::vector<std::size_t> starts{0};
  for (const std::string& line : split(source, '\n')) {
    starts.push_back(starts.back() + utf16_length(line) + 1);
  }
  const SourceMap read = read_source_map(map);
  std::vector<std::pair<std::optional<std::size_t>, std::vector<std::string>>> files;
  for (const SourceMap::Source& named : read.sources) {
    const auto file = sources_.ending_in(named.path, named.text);
    files.emplace_back(file, split(file ? sources_.coverage().files()[*file].text : "", '\n'));
  }
  for (const SourceMap::Piece& piece : read.pieces) {
    const auto& [file, lines] = files[piece.source];
    if (file && piece.line < starts.size() && piece.source_line < std::ssize(lines) &&
        is_statement(lines[static_cast<std::size_t>(piece.source_line)])) {
      script.lines[starts[piece.line] + piece.column] =
          sources_.coverage().point({*file, piece.source_line + 1});
    }
  }
}

void V8Reader::add_own_lines(std::size_t file, const std::string& code, int first_line,
                             Script& script) {
  std::size_t offset = 0;
  for (int number = first_line; const std::string& line : split(code, '\n')) {
    if (is_statement(line)) {
      // The bracket that closes a block which did not run says nothing about the rest of the line.
      script.lines[offset + line.find_first_not_of(" \t})")] =
          sources_.coverage().point({file, number});
    }
    offset += utf16_length(line) + 1;
    ++number;
  }
}

} // namespace guidart
