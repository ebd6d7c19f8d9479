#include "guidart/coverage/source_map.h"

#include "guidart/model/text.h"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace guidart {
namespace {

/// Each number is in groups of five bits, lowest first, and its own lowest bit is the sign.
std::vector<std::int64_t> numbers_in(std::string_view segment) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<std::int64_t> numbers;
  std::uint64_t bits = 0;
  unsigned shift = 0;
  for (const char letter : segment) {
    const std::size_t digit = digits.find(letter);
    bits |= (digit & 31U) << shift % 60;
    shift += 5;
    if ((digit & 32U) == 0) {
      numbers.push_back(static_cast<std::int64_t>(bits >> 1U) * ((bits & 1U) != 0 ? -1 : 1));
      bits = shift = 0;
    }
  }
  return numbers;
}

std::string text_or_nothing(const nlohmann::json& list, std::size_t position) {
  return list.is_array() && position < list.size() && list[position].is_string() ? list[position]
                                                                                 : "";
}

} // namespace

SourceMap read_source_map(const std::string& text) {
  static const RE2 start(R"(^(?:[a-z-]+://[^/]*)?(?:\.{0,2}/)*)");
  nlohmann::json given = nlohmann::json::parse(text, nullptr, false);
  SourceMap map;
  if (!given.is_object() || !given["mappings"].is_string()) {
    return map;
  }
  for (std::size_t i = 0; i < given["sources"].size(); ++i) {
    map.sources.push_back(
        {text_or_nothing(given["sources"], i), text_or_nothing(given["sourcesContent"], i)});
    RE2::Replace(&map.sources.back().path, start, "");
  }
  std::int64_t source = 0;
  std::int64_t source_line = 0;
  for (std::size_t line = 0;
       const std::string& segments : split(given["mappings"].get<std::string>(), ';')) {
    std::int64_t column = 0;
    for (const std::string& segment : split(segments, ',')) {
      const std::vector<std::int64_t> steps = numbers_in(segment);
      column += steps.empty() ? 0 : steps[0];
      if (steps.size() >= 4) {
        source += steps[1];
        source_line += steps[2];
      }
      if (steps.size() >= 4 && column >= 0 && source >= 0 && source < std::ssize(map.sources) &&
          source_line >= 0) {
        map.pieces.push_back({line, static_cast<std::size_t>(column),
                              static_cast<std::size_t>(source), static_cast<int>(source_line)});
      }
    }
    ++line;
  }
  return map;
}

} // namespace guidart
