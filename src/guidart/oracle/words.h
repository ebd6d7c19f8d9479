#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace guidart {

/// A range of bytes.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view of(std::string_view text) const {
    return text.substr(begin, end - begin);
  }
  [[nodiscard]] bool contains(const Span& other) const {
    return begin <= other.begin && other.end <= end;
  }
};

/// The length of the word that `text` starts with, or 0. A time, a date, a decimal number, a path
/// and an id with hyphens are each one word.
std::size_t word_length(std::string_view text);
bool is_one_word(std::string_view text);
bool has_digit(std::string_view text);

/// Words, and the single characters between them.
std::vector<Span> tokens_of(std::string_view text);

/// A stretch of one text and what stands in its place in another.
struct Hunk {
  Span from;
  Span to;
};

/// The fewest whole tokens to replace to turn `from` into `to`, in order.
std::vector<Hunk> word_diff(std::string_view from, std::string_view to);

} // namespace guidart
