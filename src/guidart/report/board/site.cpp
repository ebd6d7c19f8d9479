#include "guidart/report/board/site.h"

#include "embedded/frame.mustache.h"
#include "guidart/model/text.h"

namespace guidart {

void write_board_page(const fs::path& folder, const std::string& path, const std::string& title,
                      const char* body, object content) {
  using kainjow::mustache::mustache;
  const std::string root = path.find('/') != std::string::npos ? "../" : "";
  content["root"] = root;
  list pages;
  for (const auto& [name, file] : {std::pair("Overview", "index.html"),
                                   {"History", "history.html"},
                                   {"Tests", "tests.html"},
                                   {"Map", "map.html"},
                                   {"Coverage", "coverage.html"},
                                   {"Study", "study.html"}}) {
    // A study's page stays from run to run.
    if (std::string_view(name) != "Study" || path == file || fs::exists(folder / file)) {
      pages.emplace_back(object{{"name", name}, {"file", file}, {"is_current", path == file}});
    }
  }
  write_file(folder / path, mustache(embedded::frame_mustache)
                                .render(object{{"root", root},
                                               {"title", one_line(title, 200)},
                                               {"pages", pages},
                                               {"body", mustache(body).render(content)}}));
}

data line_data(const std::string& text) { return object{{"text", one_line(text, 1000)}}; }

const char* tone_of(Verdict verdict) {
  return verdict == Verdict::passed    ? "good"
         : verdict == Verdict::flaky   ? "doubtful"
         : verdict == Verdict::not_run ? "none"
                                       : "bad";
}

Verdict worse(Verdict one, Verdict other) {
  return one == Verdict::not_run ? other : other == Verdict::not_run ? one : std::max(one, other);
}

} // namespace guidart
