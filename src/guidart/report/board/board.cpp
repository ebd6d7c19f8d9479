#include "guidart/report/board/board.h"

#include "embedded/search.js.h"
#include "embedded/style.css.h"
#include "guidart/model/error.h"
#include "guidart/report/board/site.h"

namespace guidart {
namespace {

// What lies in these is of one run only.
constexpr std::array folders_of_a_run{"pictures", "screens", "bugs", "tests", "source"};
constexpr const char* mark_of_a_board = ".guidart-board";

void clear_last_run(const fs::path& folder) {
  for (const char* name : folders_of_a_run) {
    fs::remove_all(folder / name);
  }
}

} // namespace

void write_board(const RunResult& result, const CommandHints& hints, const fs::path& folder) {
  clear_last_run(folder);
  write_file(folder / "style.css", embedded::style_css);
  write_file(folder / "search.js", embedded::search_js);
  const Site site{result, hints, folder};
  write_history(site);
  write_tests(site);
  write_map(site);
  write_coverage(site);
  write_overview(site);
}

void publish_board(const fs::path& folder, const fs::path& target) {
  if (fs::exists(target) && !fs::is_empty(target) && !fs::exists(target / mark_of_a_board)) {
    throw ToolError(ExitStatus::usage, target.string() + " holds files that are not a board's",
                    "Give `publish` a folder of its own.");
  }
  write_file(target / mark_of_a_board, "");
  clear_last_run(target);
  for (const char* name : {"lcov.info", "cobertura.xml"}) {
    fs::remove(target / name);
  }
  fs::copy(folder, target, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
}

} // namespace guidart
