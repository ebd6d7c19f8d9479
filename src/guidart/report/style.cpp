#include "guidart/report/style.h"

#include "guidart/model/text.h"

#include <cstdlib>
#include <fmt/core.h>
#include <unistd.h>

namespace guidart {

Style::Style(std::FILE* stream) {
  const char* refusal = std::getenv("NO_COLOR");
  coloured_ = isatty(fileno(stream)) != 0 && (refusal == nullptr || *refusal == '\0');
}

std::string Style::paint(const char* code, const std::string& text) const {
  return coloured_ ? fmt::format("\033[{}m{}\033[0m", code, text) : text;
}

std::string status_word(const std::string& word) { return fmt::format("{:>10}", word); }

std::string duration_text(double seconds) {
  if (seconds < 60) {
    return fmt::format("{:.1f} s", seconds);
  }
  const auto whole = static_cast<long long>(std::min(seconds, 1e15));
  return whole < 3600 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                      : fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string indented(const std::string& text, std::size_t spaces) {
  std::string result;
  for (const std::string& line : split(text, '\n')) {
    result += line.empty() ? "" : std::string(spaces, ' ') + one_line(line, 400) + "\n";
  }
  return result;
}

} // namespace guidart
