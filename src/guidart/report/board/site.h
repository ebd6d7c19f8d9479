#pragma once

#include "guidart/report/wording.h"

#include <kainjow/mustache.hpp>

namespace guidart {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::object;

/// Writes the page at `path` in the board's `folder` from a template, within the frame that all
/// pages have. The template also gets `root`, the way up to that folder.
void write_board_page(const fs::path& folder, const std::string& path, const std::string& title,
                      const char* body, object content);

/// What the pages of a run share.
struct Site {
  const RunResult& result;
  const CommandHints& hints;
  fs::path folder;

  void write(const std::string& path, const std::string& title, const char* body,
             object content) const {
    write_board_page(folder, path, title, body, std::move(content));
  }
};

/// No list on a page is longer.
constexpr std::size_t most_listed = 500;

template <typename Values, typename Convert> list list_of(const Values& values, Convert convert) {
  list items;
  for (auto value = values.begin(); value != values.end() && items.size() < most_listed; ++value) {
    items.emplace_back(convert(*value));
  }
  return items;
}

/// With `text`, on one line.
data line_data(const std::string& text);
/// "good", "bad", "doubtful" or "none": the class that colours it.
const char* tone_of(Verdict verdict);
/// The worse of two, where a test that has not run counts for nothing.
Verdict worse(Verdict one, Verdict other);

void write_overview(const Site& site);
void write_history(const Site& site);
void write_tests(const Site& site);
void write_map(const Site& site);
void write_coverage(const Site& site);

} // namespace guidart
