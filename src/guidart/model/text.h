#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace guidart {

/// The pieces between separators. An empty text has none.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// `text` on one line with control characters written as escapes, cut to about `most` bytes.
std::string one_line(std::string_view text, std::size_t most = 60);

/// "1 test", "2 tests".
std::string counted(std::size_t count, std::string_view noun);

/// Whether `pattern` occurs in `text`, whatever the case. A `*` in it stands for anything.
bool mentions(std::string_view text, std::string_view pattern);

} // namespace guidart
