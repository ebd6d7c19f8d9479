#pragma once

#include <cstdio>
#include <string>

namespace guidart {

/// Colours for one stream. They are used only on a terminal, and never when NO_COLOR is set.
class Style {
public:
  explicit Style(std::FILE* stream);
  Style() = default;

  [[nodiscard]] std::string good(const std::string& text) const { return paint("1;32", text); }
  [[nodiscard]] std::string bad(const std::string& text) const { return paint("1;31", text); }
  [[nodiscard]] std::string notable(const std::string& text) const { return paint("1;33", text); }
  [[nodiscard]] std::string strong(const std::string& text) const { return paint("1", text); }

private:
  [[nodiscard]] std::string paint(const char* code, const std::string& text) const;

  bool coloured_ = false;
};

/// A word that starts a line, right-aligned with the others.
std::string status_word(const std::string& word);

/// "4.2 s", "3 min 20 s", "1 h 5 min".
std::string duration_text(double seconds);

/// Each line of `text`, indented and with its control characters made harmless.
std::string indented(const std::string& text, std::size_t spaces);

} // namespace guidart
