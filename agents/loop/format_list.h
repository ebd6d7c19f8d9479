#pragma once

#include <cmath>
#include <string>

namespace guidart::agent {

/// Adds `word` to a list such as "bold, italic, colour #ff0000".
inline void add_word(std::string& words, const std::string& word, bool applies = true) {
  if (applies) {
    words += (words.empty() ? "" : ", ") + word;
  }
}

/// The first words of `display`. The oracle knows them, since they depend on the font.
inline std::string tabs_in_spaces(double tab_width, double space_width) {
  return "tabs of " + std::to_string(std::lround(tab_width / space_width)) + " spaces";
}

/// The `formats` property: a line for each stretch of text, or cell, that does not look plain.
class FormatList {
public:
  /// Text that follows on from the stretch before, and looks the same, joins it. So it does not
  /// matter how the toolkit has cut the text up.
  void add_text(int line, const std::string& text, const std::string& words) {
    if (line != line_ || words != words_) {
      end_stretch();
    }
    line_ = line;
    words_ = words;
    text_ += words.empty() ? "" : text;
  }

  void add(const std::string& place, const std::string& words) {
    end_stretch();
    append(place, words);
  }

  [[nodiscard]] bool is_full() const { return count_ >= most_entries; }

  std::string take() {
    end_stretch();
    return std::move(lines_);
  }

private:
  static constexpr int most_entries = 500;

  void end_stretch() {
    if (!text_.empty()) {
      append("line " + std::to_string(line_ + 1) + " \"" + text_ + "\"", words_);
      text_.clear();
    }
  }

  void append(const std::string& place, const std::string& words) {
    if (!words.empty() && !is_full()) {
      lines_ += (count_++ == 0 ? "" : "\n") + place + ": " + words;
    }
  }

  std::string lines_;
  int count_ = 0;
  int line_ = 0;
  std::string text_;
  std::string words_;
};

inline std::string cell_place(int row, int column) {
  return "row " + std::to_string(row + 1) + ", column " + std::to_string(column + 1);
}

} // namespace guidart::agent
