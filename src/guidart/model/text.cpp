#include "guidart/model/text.h"

#include "guidart/model/utf8.h"

#include <algorithm>
#include <fmt/format.h>

namespace guidart {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::format("{}", fmt::join(pieces, separator));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); !from.empty() && at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string one_line(std::string_view text, std::size_t most) {
  std::string line;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool starts_character = (byte & 0xc0U) != 0x80U;
    if (line.size() >= most && starts_character) {
      line += "…";
      break;
    }
    // Terminals also obey the controls U+0080 to U+009F.
    if (byte == 0xc2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xa0) {
      line += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++i]));
    } else if (byte == '\n' || byte == '\t') {
      line += byte == '\n' ? "\\n" : "\\t";
    } else if (byte < 0x20 || byte == 0x7f) {
      line += fmt::format("\\x{:02x}", byte);
    } else {
      line.push_back(text[i]);
    }
  }
  return as_utf8(line);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool mentions(std::string_view text, std::string_view pattern) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  for (const std::string& piece : split(pattern, '*')) {
    const auto found = std::ranges::search(text, piece, {}, lower, lower);
    if (found.empty() && !piece.empty()) {
      return false;
    }
    text = {found.end(), text.end()};
  }
  return true;
}

} // namespace guidart
