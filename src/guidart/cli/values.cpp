#include "guidart/cli/values.h"

#include <algorithm>
#include <numeric>
#include <re2/re2.h>
#include <utility>

namespace guidart {
namespace {

constexpr double longest_duration = 30 * 24 * 3600;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const bool same = std::tolower(static_cast<unsigned char>(letter)) == to[i - 1];
      diagonal =
          std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (same ? 0 : 1)}));
    }
  }
  return row.back();
}

} // namespace

std::optional<Budget::Seconds> parse_duration(std::string_view text) {
  static const RE2 part(R"(\s*(\d+(?:\.\d+)?)\s*(ms|min|h|m|s|$)\s*)");
  static const std::map<std::string, double> units{{"ms", 0.001}, {"s", 1},    {"", 1},
                                                   {"m", 60},     {"min", 60}, {"h", 3600}};
  re2::StringPiece rest(text.data(), text.size());
  double total = 0;
  double amount = 0;
  for (std::string unit; !rest.empty() && RE2::Consume(&rest, part, &amount, &unit);) {
    total += amount * units.at(unit);
  }
  return rest.empty() && total > 0 && total <= longest_duration
             ? std::optional(Budget::Seconds(total))
             : std::nullopt;
}

std::optional<OracleLevel> parse_oracle(std::string_view text) {
  const bool valid =
      text.size() == 2 && (text[0] == 'L' || text[0] == 'l') && text[1] >= '1' && text[1] <= '5';
  return valid ? std::optional(static_cast<OracleLevel>(text[1] - '0')) : std::nullopt;
}

std::string closest_word(const std::string& word, const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& candidate) {
    return word.size() >= 3 && (candidate.starts_with(word) || word.ends_with(candidate))
               ? 1
               : edit_distance(word.substr(0, 100), candidate);
  };
  const auto best = std::ranges::min_element(known, {}, distance);
  return best != known.end() && distance(*best) <= std::max<std::size_t>(2, best->size() / 3)
             ? *best
             : "";
}

} // namespace guidart
