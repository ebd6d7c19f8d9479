#include "guidart/rip/moves.h"

#include "guidart/model/text.h"
#include "guidart/rip/event_words.h"
#include "guidart/rip/inputs.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace guidart {
namespace {

// A list often chooses the page of a dialog, so it must be longer before it is sampled.
constexpr std::size_t most_choices = 6;
// Up to here, each item may well have code of its own, as a list of paragraph styles has.
constexpr std::size_t most_choices_alone = 24;
constexpr std::size_t most_rows_selected = 12;
constexpr std::size_t most_columns_sorted = 3;
constexpr std::size_t most_rows_alike = 2;
// Each expansion brings new rows to expand.
constexpr std::size_t last_row_expanded = 5;
// On a surface this large, what the mouse does may depend on a tool that is chosen first.
constexpr int smallest_drawing_surface = 100;

bool is_view(const Widget& widget) {
  return widget.role == "list" || widget.role == "tree" || widget.role == "table";
}

class MoveList {
public:
  MoveList(const Widget& widget, const std::vector<Ability>& abilities)
      : widget_(widget), abilities_(abilities) {}

  void add_clicks() {
    const bool has_rows = is_view(widget_) && !widget_.get("items").empty();
    for (const std::string& certainty : texts_of("click")) {
      moves_.push_back(
          {"click", "", certainty == "perhaps" ? Use::alone : Use::paired, !certainty.empty()});
    }
    for (const char* action : {"right-click", "double-click", "hover"}) {
      if (!texts_of(action).empty()) {
        moves_.push_back({action, has_rows ? "0" : "", Use::alone, true});
      }
    }
  }

  /// The places are fixed when the widget is first seen, so that they stay if its size changes.
  void add_strokes() {
    for (const std::string& size : texts_of("point")) {
      const int width = std::stoi(size);
      const int height = std::stoi(size.substr(size.find(',') + 1));
      const auto at = [&](int across, int down) {
        return fmt::format("{},{}", width * across / 100, height * down / 100);
      };
      const bool is_small = std::min(width, height) < smallest_drawing_surface;
      moves_.push_back({"point", at(50, 50), Use::paired, is_small, "middle"});
      moves_.push_back({"drag", at(25, 30) + "," + at(65, 60), is_small ? Use::alone : Use::paired,
                        is_small, "across"});
      moves_.push_back({"point", at(15, 20), Use::alone, true, "near"});
      moves_.push_back({"point", at(85, 80), Use::alone, true, "far"});
    }
  }

  void add_rows() {
    const std::vector<std::string> columns = texts_of("sort");
    for (const std::size_t i : sample_of(columns.size(), most_columns_sorted)) {
      moves_.push_back({"sort", columns[i]});
    }
    for (const char* action : {"expand", "check"}) {
      for (std::size_t count = 0; const std::string& place : texts_of(action)) {
        if (count++ < most_rows_alike && std::stoul(place) <= last_row_expanded) {
          moves_.push_back({action, place});
        }
      }
    }
    if (const std::vector<std::string> rows = texts_of("collapse"); !rows.empty()) {
      moves_.push_back({.action = "collapse", .input = rows.front(), .tag = "first"});
    }
    const std::vector<std::string> cells = texts_of("edit");
    const auto number = std::ranges::find_if(
        cells, [&](const std::string& cell) { return is_number(cell_text(widget_, cell)); });
    if (!cells.empty() && number != cells.begin()) {
      moves_.push_back(
          {.action = "edit", .input = cells.front() + " " + ordinary_text(""), .tag = "text"});
    }
    if (number != cells.end()) {
      moves_.push_back(
          {.action = "edit", .input = *number + " " + ordinary_text("0"), .tag = "number"});
      moves_.push_back({"edit", *number + " abc", Use::alone, false, "no number"});
    }
  }

  void add_texts() {
    if (!texts_of("fill").empty() && !widget_.is_not("editable")) {
      for (const std::string& text : telling_texts(widget_)) {
        moves_.push_back({"fill", text, Use::alone});
      }
    }
    if (!texts_of("select-all").empty() && !widget_.get("text").empty()) {
      moves_.push_back(
          {"select-all", "",
           widget_.role == "text area" && widget_.is("editable") ? Use::paired : Use::alone});
    }
  }

  void add_keys(bool is_start_window) {
    press(texts_of("own-shortcut"), Use::paired, false);
    press(texts_of("shortcut"), Use::alone, false);
    const std::string& role = widget_.role;
    if (texts_of("keys").empty()) {
      return;
    }
    if (widget_.is_window()) {
      press({"Enter", "Escape"}, Use::alone, role != "dialog");
    } else if (is_view(widget_)) {
      press({"Enter", "Delete"}, Use::alone, false);
    } else if (role == "slider") {
      press({"Home", "End"}, Use::alone, false);
    } else if (role == "custom" || role == "canvas") {
      press({"Left", "Right", "Up", "Down", "Space", "Enter", "Delete"}, Use::alone, true);
    } else if (role == "text area" && widget_.is("editable")) {
      press({"Enter", "Tab", "Shift+Tab", "Backspace", "Up"}, Use::alone, false);
    } else if (widget_.is("editable")) {
      press({"Enter"}, Use::alone, false);
    }
    // A shortcut that is only a line in a key handler cannot be listed.
    for (char letter = 'A'; is_start_window && letter <= 'Z'; ++letter) {
      press({std::string("Ctrl+") + letter}, Use::alone, true);
    }
    for (int number = 1; is_start_window && number <= 12; ++number) {
      press({fmt::format("F{}", number)}, Use::alone, true);
    }
  }

  void add_files(const std::vector<std::string>& fixtures) {
    for (const std::string& patterns : texts_of("open")) {
      for (Use use = Use::paired; const std::string& file : files_to_open(patterns, fixtures)) {
        moves_.push_back({"open", file, std::exchange(use, Use::alone)});
      }
    }
    for (const std::string& patterns : texts_of("save")) {
      moves_.push_back({"save", file_to_save(patterns)});
    }
    if (!texts_of("folder").empty()) {
      moves_.push_back({"open"});
    }
  }

  std::vector<Move> take() { return std::move(moves_); }

private:
  [[nodiscard]] std::vector<std::string> texts_of(std::string_view kind) const {
    std::vector<std::string> texts;
    for (const Ability& ability : abilities_) {
      if (ability.kind == kind) {
        texts.push_back(ability.text);
      }
    }
    return texts;
  }

  void press(const std::vector<std::string>& keys, Use use, bool is_guess) {
    for (const std::string& key : keys) {
      moves_.push_back({"press", key, use, is_guess});
    }
  }

  const Widget& widget_;
  const std::vector<Ability>& abilities_;
  std::vector<Move> moves_;
};

} // namespace

std::vector<std::size_t> sample_of(std::size_t count, std::size_t most) {
  if (count > most) {
    return {0, count / 2, count - 1};
  }
  std::vector<std::size_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::vector<Move> standard_moves(const Widget& widget, const std::string& path,
                                 const EventSettings& settings) {
  const std::string& role = widget.role;
  std::vector<Move> moves;
  if (widget.is_window()) {
    moves = {{"close"}};
  } else if (widget.is_command() || widget.opens_menu() || role == "tab" || role == "row" ||
             (role == "group" && !widget.get("checked").empty())) {
    moves = {{"click"}};
  } else if (role == "spin box" || role == "slider") {
    moves = {{"increase"}, {"decrease"}};
  }
  if (widget.is("editable")) {
    moves.push_back({"type", text_for(widget, path, settings)});
  }
  const std::size_t rows = split(widget.get("items"), '\n').size();
  const std::vector<std::size_t> paired =
      sample_of(rows, role == "combo box" ? most_choices : most_rows_selected);
  for (std::size_t row = 0; row < rows; ++row) {
    if (std::ranges::count(paired, row) > 0) {
      moves.push_back({"select", std::to_string(row)});
    } else if (role == "combo box" && rows <= most_choices_alone) {
      moves.push_back({"select", std::to_string(row), Use::alone});
    }
  }
  return moves;
}

std::vector<Move> further_moves(const Widget& widget, bool is_start_window,
                                const std::vector<Ability>& abilities,
                                const std::vector<std::string>& fixtures) {
  MoveList list(widget, abilities);
  list.add_files(fixtures);
  list.add_strokes();
  list.add_rows();
  list.add_clicks();
  list.add_texts();
  list.add_keys(is_start_window);
  return list.take();
}

} // namespace guidart
