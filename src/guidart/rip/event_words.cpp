#include "guidart/rip/event_words.h"

#include "guidart/model/text.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <re2/re2.h>

namespace guidart {
namespace {

constexpr std::size_t longest_shown = 30;

/// How an event's input stands in its name.
enum class Shown { not_at_all, text, row, title, point, stroke, edit };

struct Wording {
  std::string_view action;
  /// {0} is the widget's path, and {1} the input.
  const char* format;
  Shown shown = Shown::not_at_all;
};

// Where two could read the same words, the more particular comes first.
constexpr std::array<Wording, 24> wordings{{
    {"click", "click {0}"},
    {"right-click", "right-click {0}"},
    {"double-click", "double-click {0}"},
    {"hover", "hover over {0}"},
    {"close", "close {0}"},
    {"increase", "increase {0}"},
    {"decrease", "decrease {0}"},
    {"select-all", "select the text of {0}"},
    {"open", "choose the home folder in {0}"},
    {"edit", "type \"{1} of {0}", Shown::edit},
    {"type", "type \"{1}\" into {0}", Shown::text},
    {"fill", "fill {0} with \"{1}\"", Shown::text},
    {"press", "press {1} in {0}", Shown::text},
    {"open", "open \"{1}\" in {0}", Shown::text},
    {"save", "save as \"{1}\" in {0}", Shown::text},
    {"select", "select \"{1}\" in {0}", Shown::row},
    {"right-click", "right-click \"{1}\" in {0}", Shown::row},
    {"double-click", "double-click \"{1}\" in {0}", Shown::row},
    {"expand", "expand \"{1}\" in {0}", Shown::row},
    {"collapse", "collapse \"{1}\" in {0}", Shown::row},
    {"check", "tick \"{1}\" in {0}", Shown::row},
    {"sort", "sort {0} by \"{1}\"", Shown::title},
    {"point", "click {0} at {1}", Shown::point},
    {"drag", "drag in {0} from {1}", Shown::stroke},
}};

std::string piece(const std::string& text, char separator, std::size_t position) {
  const std::vector<std::string> pieces = split(text, separator);
  return position < pieces.size() ? pieces[position] : "";
}

std::string without_box(const std::string& text) {
  return text.starts_with("[ ] ") || text.starts_with("[x] ") ? text.substr(4) : text;
}

/// A column with no title goes by its number.
std::string title_of(const Widget& view, std::size_t column) {
  const std::string title = piece(view.get("headers"), '\t', column);
  return title.empty() ? std::to_string(column + 1) : title;
}

/// A row goes by its first cell that says something, or else by its number.
std::string row_name(const Widget& view, const std::string& row) {
  for (std::string cell : split(piece(view.get("items"), '\n', std::stoul(row)), '\t')) {
    if (cell = without_box(cell.erase(0, cell.find_first_not_of(' '))); !cell.empty()) {
      return cell;
    }
  }
  return "row " + std::to_string(std::stoul(row) + 1);
}

std::string show(Shown shown, const std::string& input, const Widget& widget) {
  std::size_t row = 0;
  std::size_t column = 0;
  std::string text;
  switch (shown) {
  case Shown::row:
    return one_line(row_name(widget, input), longest_shown);
  case Shown::title:
    return one_line(title_of(widget, std::stoul(input)), longest_shown);
  case Shown::stroke:
    text = input;
    return text.replace(text.find(',', text.find(',') + 1), 1, " to ");
  case Shown::edit:
    RE2::FullMatch(input, R"((?s)(\d+),(\d+) (.*))", &row, &column, &text);
    return fmt::format("{}\" into row {}, column {}", one_line(text, longest_shown), row + 1,
                       column + 1);
  default:
    return one_line(input, longest_shown);
  }
}

std::optional<std::string> read_row(const Wording& wording, const std::string& words,
                                    const Widget& view) {
  const std::vector<std::string> rows = split(view.get("items"), '\n');
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::string name = row_name(view, std::to_string(row));
    if (name == words || one_line(name, longest_shown) == words) {
      const std::string before_box =
          rows[row].substr(0, std::min(rows[row].find("[ ] "), rows[row].find("[x] ")));
      return wording.action == "check"
                 ? fmt::format("{},{}", row, std::ranges::count(before_box, '\t'))
                 : std::to_string(row);
    }
  }
  return std::nullopt;
}

std::optional<std::string> read(const Wording& wording, const std::string& words,
                                const Widget& widget) {
  const auto unescaped = [](const std::string& text) { return replaced(text, "\\n", "\n"); };
  int row = 0;
  int column = 0;
  std::string text;
  switch (wording.shown) {
  case Shown::row:
    return read_row(wording, words, widget);
  case Shown::title:
    for (std::size_t i = 0; i < split(widget.get("headers"), '\t').size(); ++i) {
      if (title_of(widget, i) == words) {
        return std::to_string(i);
      }
    }
    return std::nullopt;
  case Shown::point:
    return RE2::FullMatch(words, R"(\d{1,5}, ?\d{1,5})") ? std::optional(replaced(words, " ", ""))
                                                         : std::nullopt;
  case Shown::stroke:
    return RE2::FullMatch(words, R"(\d{1,5}, ?\d{1,5} to \d{1,5}, ?\d{1,5})")
               ? std::optional(replaced(replaced(words, " to ", ","), " ", ""))
               : std::nullopt;
  case Shown::edit:
    return RE2::FullMatch(words, R"re((?s)(.*)" into row ([1-9]\d*), column ([1-9]\d*))re", &text,
                          &row, &column)
               ? std::optional(fmt::format("{},{} {}", row - 1, column - 1, unescaped(text)))
               : std::nullopt;
  default:
    return unescaped(words);
  }
}

} // namespace

std::string name_event(const std::string& action, const std::string& input, const Widget& widget,
                       const std::string& path) {
  const auto* wording = std::ranges::find_if(wordings, [&](const Wording& candidate) {
    return candidate.action == action && (input.empty() || candidate.shown != Shown::not_at_all);
  });
  return fmt::format(fmt::runtime(wording->format), path, show(wording->shown, input, widget));
}

std::optional<std::pair<std::string, std::string>>
read_event(const std::string& name, const Widget& widget, const std::string& path) {
  if (name.find(path) == std::string::npos) {
    return std::nullopt;
  }
  for (const Wording& wording : wordings) {
    // No path has a line break.
    const std::string words = fmt::format(fmt::runtime(wording.format), path, "\n");
    if (wording.shown == Shown::not_at_all) {
      if (name == words) {
        return std::pair(std::string(wording.action), "");
      }
      continue;
    }
    const std::string before = piece(words, '\n', 0);
    const std::string after = piece(words, '\n', 1);
    if (name.size() >= before.size() + after.size() && name.starts_with(before) &&
        name.ends_with(after)) {
      if (const auto input =
              read(wording, name.substr(before.size(), name.size() - before.size() - after.size()),
                   widget)) {
        return std::pair(std::string(wording.action), *input);
      }
    }
  }
  return std::nullopt;
}

std::string cell_text(const Widget& view, const std::string& place) {
  const std::string column = piece(place, ',', 1);
  std::string text = piece(piece(view.get("items"), '\n', std::stoul(place)), '\t',
                           column.empty() ? 0 : std::stoul(column));
  return text.erase(0, text.find_first_not_of(' '));
}

} // namespace guidart
