#include "guidart/oracle/words.h"

#include <algorithm>
#include <cstdint>

namespace guidart {
namespace {

// Past these, a text has been rewritten, and one hunk says so.
constexpr std::size_t largest_table = 1'000'000;
constexpr std::size_t most_hunks = 40;

bool is_letter(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_' || (byte & 0x80) != 0;
}

/// The pairs of positions of a longest common subsequence.
std::vector<std::pair<std::size_t, std::size_t>>
common_tokens(const std::vector<std::string_view>& left,
              const std::vector<std::string_view>& right) {
  const std::size_t width = right.size() + 1;
  std::vector<std::uint16_t> longest((left.size() + 1) * width);
  const auto at = [&](std::size_t i, std::size_t j) -> std::uint16_t& {
    return longest[i * width + j];
  };
  for (std::size_t i = left.size(); i-- > 0;) {
    for (std::size_t j = right.size(); j-- > 0;) {
      at(i, j) = left[i] == right[j] ? static_cast<std::uint16_t>(at(i + 1, j + 1) + 1)
                                     : std::max(at(i + 1, j), at(i, j + 1));
    }
  }
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t i = 0, j = 0; i < left.size() && j < right.size();) {
    if (left[i] == right[j]) {
      pairs.emplace_back(i++, j++);
    } else if (at(i + 1, j + 1) == at(i, j)) {
      ++i, ++j;
    } else {
      ++(at(i + 1, j) >= at(i, j + 1) ? i : j);
    }
  }
  return pairs;
}

std::vector<std::string_view> pieces_of(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (const Span& token : tokens_of(text)) {
    pieces.push_back(token.of(text));
  }
  return pieces;
}

Span span_in(std::string_view text, std::string_view piece) {
  const auto begin = static_cast<std::size_t>(piece.data() - text.data());
  return {begin, begin + piece.size()};
}

} // namespace

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const bool joins = length > 0 && length + 1 < text.size() && is_letter(text[length + 1]) &&
                       std::string_view(":./-").find(text[length]) != std::string_view::npos;
    if (!is_letter(text[length]) && !joins) {
      break;
    }
    ++length;
  }
  return length;
}

bool is_one_word(std::string_view text) {
  return !text.empty() && word_length(text) == text.size();
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

std::vector<Span> tokens_of(std::string_view text) {
  std::vector<Span> tokens;
  for (std::size_t at = 0; at < text.size(); at = tokens.back().end) {
    tokens.push_back({at, at + std::max<std::size_t>(word_length(text.substr(at)), 1)});
  }
  return tokens;
}

std::vector<Hunk> word_diff(std::string_view from, std::string_view to) {
  std::vector<std::string_view> left = pieces_of(from);
  std::vector<std::string_view> right = pieces_of(to);
  const auto [left_start, right_start] = std::ranges::mismatch(left, right);
  const std::size_t same_start =
      left_start == left.end() ? from.size() : span_in(from, *left_start).begin;
  left.erase(left.begin(), left_start);
  right.erase(right.begin(), right_start);
  std::size_t same_end = 0;
  for (; !left.empty() && !right.empty() && left.back() == right.back();
       left.pop_back(), right.pop_back()) {
    same_end += left.back().size();
  }
  const Hunk whole{{same_start, from.size() - same_end}, {same_start, to.size() - same_end}};
  if (left.size() * right.size() > largest_table) {
    return {whole};
  }
  std::vector<Hunk> hunks;
  Hunk open = whole;
  const auto close_at = [&](std::size_t from_end, std::size_t to_end) {
    if (from_end > open.from.begin || to_end > open.to.begin) {
      hunks.push_back({{open.from.begin, from_end}, {open.to.begin, to_end}});
    }
  };
  for (const auto& [i, j] : common_tokens(left, right)) {
    const Hunk same{span_in(from, left[i]), span_in(to, right[j])};
    close_at(same.from.begin, same.to.begin);
    open = {{same.from.end, 0}, {same.to.end, 0}};
  }
  close_at(whole.from.end, whole.to.end);
  return hunks.size() > most_hunks ? std::vector{whole} : hunks;
}

} // namespace guidart
