#include "guidart/study/drawing.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

namespace guidart {
namespace {

constexpr std::size_t most_tries_of_a_fault = 8;
constexpr std::size_t lines_of_context = 3;

/// Each line keeps its end.
std::vector<std::string_view> lines_with_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// Of two texts with as many lines, which differ from line `first` to line `last`, counted from 0.
std::string unified_diff(const std::string& file, const std::string& before,
                         const std::string& after, std::size_t first, std::size_t last) {
  const std::vector<std::string_view> old_lines = lines_with_ends(before);
  const std::size_t begin = first - std::min(first, lines_of_context);
  const std::size_t end = std::min(old_lines.size(), last + 1 + lines_of_context);
  std::string diff =
      fmt::format("--- a/{0}\n+++ b/{0}\n@@ -{1},{2} +{1},{2} @@\n", file, begin + 1, end - begin);
  const auto add = [&](char mark, const std::vector<std::string_view>& lines, std::size_t from,
                       std::size_t to) {
    for (std::size_t i = from; i < to; ++i) {
      diff += fmt::format("{}{}{}", mark, lines[i],
                          lines[i].ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
  };
  add(' ', old_lines, begin, first);
  add('-', old_lines, first, last + 1);
  add('+', lines_with_ends(after), first, last + 1);
  add(' ', old_lines, last + 1, end);
  return diff;
}

} // namespace

std::vector<std::size_t> apportion(const std::vector<std::size_t>& weights, std::size_t total) {
  const std::size_t sum = std::reduce(weights.begin(), weights.end());
  if (total >= sum) {
    return weights;
  }
  std::vector<std::size_t> shares(weights.size());
  std::ranges::transform(weights, shares.begin(),
                         [&](std::size_t weight) { return weight * total / sum; });
  std::vector<std::size_t> order(weights.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater{},
                           [&](std::size_t i) { return weights[i] * total % sum; });
  order.resize(total - std::reduce(shares.begin(), shares.end()));
  for (const std::size_t i : order) {
    ++shares[i];
  }
  return shares;
}

std::vector<std::size_t> count_by_class(const std::vector<Opportunity>& opportunities) {
  std::vector<std::size_t> counts(fault_class_names.size());
  for (const Opportunity& opportunity : opportunities) {
    ++counts[static_cast<std::size_t>(opportunity.kind)];
  }
  return counts;
}

std::vector<std::vector<Opportunity>> draw_faults(std::vector<Opportunity> opportunities,
                                                  std::size_t faults, std::uint64_t seed) {
  // Hashes stand for chance, so that every machine draws the same.
  const auto lot = [seed](const Opportunity& opportunity, const char* purpose) {
    return key_of(seed, purpose, opportunity.file, opportunity.begin, opportunity.end,
                  static_cast<Key>(opportunity.kind));
  };
  std::ranges::sort(opportunities, {}, [&](const Opportunity& any) { return lot(any, "draw"); });
  const std::vector<std::size_t> quotas = apportion(count_by_class(opportunities), faults);
  std::vector<std::size_t> taken(quotas.size());
  std::map<std::pair<std::size_t, std::size_t>, std::vector<Opportunity>> by_class_and_place;
  for (Opportunity& opportunity : opportunities) {
    const auto kind = static_cast<std::size_t>(opportunity.kind);
    if (taken[kind] < quotas[kind] * most_tries_of_a_fault) {
      const std::vector<std::string> all = std::move(opportunity.replacements);
      opportunity.replacements = {all[lot(opportunity, "replace") % all.size()]};
      by_class_and_place[{kind, taken[kind]++ % quotas[kind]}].push_back(opportunity);
    }
  }
  std::vector<std::vector<Opportunity>> drawn;
  drawn.reserve(by_class_and_place.size());
  for (auto& [place, tries] : by_class_and_place) {
    drawn.push_back(std::move(tries));
  }
  std::ranges::sort(drawn, {}, [&](const auto& tries) { return lot(tries.front(), "order"); });
  return drawn;
}

Fault seed_fault(const Opportunity& opportunity, const std::string& source) {
  const auto line_at = [&](std::size_t offset) {
    return static_cast<std::size_t>(
        std::ranges::count(std::string_view(source).substr(0, offset), '\n'));
  };
  std::string faulty = source;
  faulty.replace(opportunity.begin, opportunity.end - opportunity.begin,
                 opportunity.replacements.front());
  return {.kind = opportunity.kind,
          .place = fmt::format("{}:{}", opportunity.file, line_at(opportunity.begin) + 1),
          .diff = unified_diff(opportunity.file, source, faulty, line_at(opportunity.begin),
                               line_at(opportunity.end)),
          .files = {{opportunity.file, faulty}}};
}

} // namespace guidart
